// count PATTERN FILE: counts Hyperscan's matches on one thread. That is less than
// finding them: Hyperscan reports only where each could end.
#include <fcntl.h>
#include <hs/hs.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

static int count(unsigned id, unsigned long long from, unsigned long long to, unsigned flags, void *matches) {
  ++*(unsigned long long *)matches;
  return 0;
}

int main(int argc, char **argv) {
  hs_database_t *database;
  hs_compile_error_t *error;
  hs_scratch_t *scratch = NULL;
  struct stat info;
  int fd = argc == 3 ? open(argv[2], O_RDONLY) : -1;
  if (fd < 0 || fstat(fd, &info) || hs_compile(argv[1], 0, HS_MODE_BLOCK, NULL, &database, &error) ||
      hs_alloc_scratch(database, &scratch))
    return 2;
  const char *text = mmap(NULL, info.st_size, PROT_READ, MAP_SHARED, fd, 0);
  if (text == MAP_FAILED) return 2;

  const off_t most = 1 << 30; // a block's length has 32 bits
  unsigned long long matches = 0;
  for (off_t at = 0; at < info.st_size; at += most)
    if (hs_scan(database, text + at, info.st_size - at < most ? info.st_size - at : most, 0, scratch, count, &matches))
      return 2;
  printf("%llu\n", matches);
  return 0;
}
