# --allow-empty, because a commit may hold only empty files, or only the baseline.
# "--" keeps a file whose name starts with a dash from being read as a flag.
- id: domscan
  name: domscan
  description: Fail if a staged file names a host that is not in the baseline.
  language: golang
  entry: domscan --allow-empty --format=table
  args: [--baseline=hosts.txt, --]
  require_serial: true # domscan uses all cores itself

# An update must see every file, or it would drop the hosts of those that are not staged.
- id: domscan-update-baseline
  name: domscan --update-baseline
  description: Write or refresh the baseline from the whole repository.
  language: golang
  entry: domscan --update-baseline --gitignore
  args: [--baseline=hosts.txt, .]
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [manual]
