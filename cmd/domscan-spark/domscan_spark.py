"""Run domscan on the executors of a Spark cluster, and join their tables into one.

The driver cuts the inputs into runs, numbered in source order. A run is one domscan
process. Each key's row from the lowest run wins, so the table is that of one machine.
It is one file so that spark-submit needs no other.
"""

import sys

# Python parses the whole file before this runs, so the file keeps to the syntax of 3.6.
if sys.version_info < (3, 10):  # noqa: UP036
    print(f"domscan: the Spark job needs Python 3.10 or later, and this is {sys.version.split()[0]}; set PYSPARK_PYTHON", file=sys.stderr)
    sys.exit(2)

import argparse
import atexit
import codecs
import contextlib
import csv
import io
import itertools
import json
import os
import re
import shutil
import stat
import subprocess
import tempfile
import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import IO, NoReturn
from urllib.parse import quote, unquote

try:
    import pyspark  # noqa: F401 (first, so that the message names it and not py4j, which comes with it)
    from py4j.protocol import Py4JJavaError
    from pyarrow import fs as arrow
    from pyspark import SparkFiles, TaskContext
    from pyspark.sql import DataFrame, SparkSession, Window
    from pyspark.sql import functions as sql

except Exception as failure:  # a traceback's status, 1, would read as a failed gate
    if __name__ != "__main__":
        raise
    print(f"domscan: the Spark job needs pyspark and pyarrow in {sys.executable}: {failure}", file=sys.stderr)
    sys.exit(2)

Cell = str | int | None


class Trouble(Exception):
    """Bad usage or a failed scan, which is exit status 2."""


# URLs and their secrets

S3_SCHEMES = ["s3", "s3a", "s3n"]
MASK = "***"


@dataclass(frozen=True)
class Url:
    """A URL as typed. Unlike urlsplit, this allows for a password that was pasted in without escapes."""

    scheme: str
    credentials: str
    location: str  # the host or bucket, and the path; empty if it cannot be told from the credentials
    options: str

    @staticmethod
    def parse(typed: str) -> "Url":
        scheme, _, rest = typed.partition("://")
        authority = re.split("[/?#]", rest)[0]
        may_have_port = scheme.lower() in ("hdfs", "viewfs") or "@" not in rest
        has_port = may_have_port and re.search(r":\d+$", authority)
        has_password = ":" in authority and not has_port
        is_ambiguous = "@" not in rest or re.search("@.*[/?#].*@", rest, re.DOTALL)
        if has_password and is_ambiguous:
            return Url(scheme, rest, "", "")
        credentials = (rest if has_password else authority).rpartition("@")[0]
        location, _, options = rest.removeprefix(credentials + "@").partition("?")
        return Url(scheme, credentials, location, options)

    @property
    def name(self) -> str:
        """Return the URL for the table, which has no credentials or options."""
        return f"{self.scheme}://{self.location}"

    @property
    def is_s3(self) -> bool:
        return self.scheme.lower() in S3_SCHEMES

    @property
    def for_arrow(self) -> str:
        if self.credentials and not self.location:
            advice = "write it as USER:SECRET@HOST/PATH with %40 for an @ in the secret, or give the credentials in the environment"
            raise Trouble(f"{self.scheme}://{MASK}: {advice}")
        scheme = "s3" if self.is_s3 else self.scheme.lower()
        location = quote(self.location) if self.is_s3 else self.location  # Spark takes an object's name literally, and pyarrow decodes it
        credentials = ":".join(quote(unquote(part), safe="") for part in self.credentials.split(":", 1))
        return f"{scheme}://" + (f"{credentials}@" if credentials else "") + location + (f"?{self.options}" if self.options else "")

    @property
    def secrets(self) -> list[str]:
        harmless = ("region=", "scheme=")  # S3's message about a wrong region is no use without its name
        values = [option.split("=", 1)[-1] for option in self.options.split("&") if not option.startswith(harmless)]
        return [secret for secret in self.credentials.split(":", 1) + values if secret]


class Secrets:
    """The credentials and option values of every URL on the command line.

    Libraries repeat a URL whole, cut short or piece by piece, so secrets are found in a message by their value.
    All messages leave by one of two ways, and are masked there: the driver's standard error, and a task's exception.
    """

    def __init__(self, argv: list[str]) -> None:
        urls = (re.search(r"[A-Za-z][\w+.-]*://.*", argument, re.DOTALL) for argument in argv)
        typed = [secret for url in urls if url for secret in Url.parse(url[0]).secrets]
        forms = {form for secret in typed for form in (secret, unquote(secret), quote(unquote(secret), safe=""), repr(secret)[1:-1])}
        # Any piece of a long secret gives it away. A short one may be part of an innocent word, so it must stand alone.
        size = 8
        pieces = {re.escape(form[at : at + size]) for form in forms for at in range(len(form) - size + 1)}
        words = {rf"(?<![A-Za-z0-9]){re.escape(form)}(?![A-Za-z0-9])" for form in forms if len(form) < size}
        self.patterns = [re.compile(f"(?=({pattern}))") for pattern in pieces | words]  # a lookahead finds those that overlap

    def mask(self, message: str) -> str:
        hidden = {at for pattern in self.patterns for found in pattern.finditer(message) for at in range(*found.span(1))}
        stretches = itertools.groupby(range(len(message)), key=lambda at: at in hidden)
        return "".join(MASK if is_hidden else "".join(message[at] for at in stretch) for is_hidden, stretch in stretches)


class MaskedStream(io.StringIO):
    """Passes what is written to another stream, without the secrets."""

    def __init__(self, stream: IO[str], secrets: Secrets) -> None:
        super().__init__()
        self.stream = stream
        self.secrets = secrets

    def write(self, message: str) -> int:
        self.stream.write(self.secrets.mask(message))
        self.stream.flush()
        return len(message)


# Flags

PASSED_SWITCHES = "no-decode lines private strip-www no-nested external all count allow-empty no-mask".split()
RECORD_FLAGS = "field where since until time year tz log-format".split()
PASSED_VALUES = (
    RECORD_FLAGS + "find base key type after ignore-marker by delimiter encoding max-depth max-ratio max-memory jobs chunk-size".split()
)
PATTERN_FLAGS = "match exclude deny allow".split()
FILE_FLAGS = "psl baseline".split()
TAKEN = PASSED_SWITCHES + PASSED_VALUES + PATTERN_FLAGS + FILE_FLAGS + ["columns", "status", "top"]  # the job applies these three
REFUSED = {
    "list": "the result is a table; choose its --columns",
    "append": "the result is a table, not a copy of the input",
    "redact": "it hides the sources and keys that the tables are joined by",
    "update-baseline": "no executor sees all the keys; update the baseline on one machine",
    **dict.fromkeys(["glob", "gitignore"], "the job walks the folders; name the files or folders to scan"),
    "follow": "the job walks the folders; name the links to scan",
    "pre": "the executors may lack its commands; convert the files first",
    "diff": "a diff cannot be cut into ranges; scan it on one machine",
    "range": "the job cuts the ranges; see --split-size",
    **dict.fromkeys(["manifest", "stats"], "it describes one process"),
    **dict.fromkeys(["color", "quiet", "version", "completion", "man"], "it is for domscan on a terminal"),
}
TIMES = "time day hour first_seen last_seen".split()
SHORT_NAMES = {"all": "-a", "key": "-k", "jobs": "-j", "list": "-l", "glob": "-g", "follow": "-L", "quiet": "-q"}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Trouble(message)


def byte_count(typed: str) -> int:
    size = re.fullmatch(r"([1-9]\d*)([KMG]?)", typed.upper())
    if not size:
        raise argparse.ArgumentTypeError("it must be a size such as 64K, 256M or 1G")
    return int(size[1]) << 10 * ["", "K", "M", "G"].index(size[2])


def parse_flags(argv: list[str]) -> argparse.Namespace:
    parser = Parser(prog="spark-submit domscan_spark.py", description="Other flags are those of domscan.", allow_abbrev=False)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file or folder that every executor can read, or a URL")
    parser.add_argument("-o", "--output", metavar="FOLDER", help="a new folder for the table")
    parser.add_argument("-f", "--format", choices=["parquet", "csv"], help="default: csv if FOLDER ends in .csv, else parquet")
    parser.add_argument("--domscan", default="domscan", metavar="FILE", help="the binary to ship (default: the one on the PATH)")
    parser.add_argument("--split-size", type=byte_count, default="1G", metavar="SIZE", help="stored bytes for a task (default 1G)")
    for name in [*TAKEN, *REFUSED]:
        spellings = [f"--{name}", *([SHORT_NAMES[name]] if name in SHORT_NAMES else [])]
        if name in PASSED_SWITCHES:
            parser.add_argument(*spellings, dest=name, action="store_true", help=argparse.SUPPRESS)
        else:
            parser.add_argument(*spellings, dest=name, action="append", nargs="?" if name in REFUSED else None, help=argparse.SUPPRESS)
    flags = parser.parse_intermixed_args(argv)
    for name, reason in REFUSED.items():
        if vars(flags)[name]:
            raise Trouble(f"--{name} cannot be distributed: {reason}")
    if not flags.paths or not flags.output or "-" in flags.paths:
        raise Trouble("name the paths to scan, and a new folder with -o; standard input cannot be distributed")
    output = Url.parse(flags.output)
    if ":" in output.credentials or output.options:  # Hadoop would not use them, and would log them
        raise Trouble("the URL of -o cannot hold a secret or options; give them as Spark's settings, such as spark.hadoop.fs.s3a.*")
    return flags


def arguments(flags: argparse.Namespace, names: list[str]) -> list[str]:
    typed = vars(flags)
    switches = [f"--{name}" for name in names if typed[name] is True]
    return switches + [f"--{name}={value}" for name in names if isinstance(typed[name], list) for value in typed[name]]


def files_named(flags: argparse.Namespace) -> list[tuple[str, str]]:
    """Return each file that a flag names, after the text that comes before its path."""
    typed = vars(flags)
    patterns = [(f"--{name}=@", value[1:]) for name in PATTERN_FLAGS for value in typed[name] or [] if value.startswith("@")]
    return patterns + [(f"--{name}=", value) for name in FILE_FLAGS for value in typed[name] or []]


def check_flags(binary: str, flags: argparse.Namespace) -> list[str]:
    """Have domscan judge the flags before any task starts, and return the table's columns."""
    trial = subprocess.run([binary, *arguments(flags, TAKEN)], input="\n\n\n\n", capture_output=True, text=True, check=False)
    if not trial.stdout:
        raise Trouble(trial.stderr.partition("\nRun ")[0].strip().removeprefix("domscan: "))
    sys.stderr.writelines(line for line in trial.stderr.splitlines(keepends=True) if "warning: " in line)
    return next(csv.reader(trial.stdout.splitlines()))


def trial_repeats(binary: str, flags: argparse.Namespace, *more: str) -> list[str]:
    """Give domscan some hosts twice. Return the rejection_reason of each duplicate that it prints."""
    keying = arguments(flags, "key baseline find lines no-decode private psl strip-www".split())
    fails_all = "--allow=nothing.invalid"  # a row that fails --allow is printed even if the baseline has it
    command = [binary, *keying, *more, fails_all, "--format=jsonl", "--columns=status,rejection_reason"]
    trial = subprocess.run(command, input="http://example.com/\nhttp://192.0.2.1/\n" * 2, capture_output=True, text=True, check=False)
    if not trial.stdout:
        raise Trouble(f"a trial run showed no row: {trial.stderr.strip()}")
    return [row["rejection_reason"] for row in map(json.loads, trial.stdout.splitlines()) if row["status"] == "duplicate"]


def repeat_sentence(binary: str, flags: argparse.Namespace) -> str:
    """Ask domscan for a duplicate's rejection_reason. It names the key, which a baseline may set."""
    return trial_repeats(binary, flags, "--all")[0]


def reads_lines(binary: str, flags: argparse.Namespace) -> bool:
    """Ask domscan whether --lines is on, as a baseline may set it. Only then does it print repeats without --all."""
    return bool(trial_repeats(binary, flags))


def by_columns(flags: argparse.Namespace) -> list[str]:
    names = (name.strip() for value in flags.by or [] for name in value.split(","))
    return [name if name.startswith(".") else name.lower() for name in names]


def needs_records(flags: argparse.Namespace, columns: list[str]) -> bool:
    """A record's fields and time may depend on a header at its file's start."""
    shows_them = any(name.startswith(".") or name in TIMES for name in columns + by_columns(flags))
    return shows_them or any(vars(flags)[name] for name in RECORD_FLAGS)


# The driver's plan


@dataclass(frozen=True)
class File:
    name: str  # in the table
    path: str
    size: int
    url: str | None = field(default=None, repr=False)  # gives pyarrow its file system, unless it is local

    def open(self) -> IO[bytes]:
        return arrow.FileSystem.from_uri(self.url)[0].open_input_file(self.path) if self.url else open(self.path, "rb")


@dataclass
class Run:
    """Some local files, or one file or a range of one through a pipe."""

    files: list[File]
    span: tuple[int, int] | None = None
    number: int = 0
    first_of_file: int = 0  # the run of the file's first range

    @property
    def is_piped(self) -> bool:
        return bool(self.span or self.files[0].url)

    @property
    def names(self) -> dict[str, str]:
        """Give each file's name in the table, by what domscan calls it."""
        return {printable(STDIN if self.is_piped else file.path): printable(file.name) for file in self.files}


def natural(path: str) -> list[tuple[list[tuple[int, int]], bytes]]:
    """Order paths as domscan walks them: log.2 before log.10."""
    return [
        ([(ord("0"), int(part)) if part.isdigit() else (part[0], 0) for part in re.findall(rb"\d+|\D", name)], name)
        for name in os.fsencode(path).split(b"/")
    ]


def walk_local(name: str, path: str, passed_over: list[str]) -> Iterator[File]:
    info = os.stat(path)
    if stat.S_ISREG(info.st_mode):
        yield File(name, path, info.st_size)
        return
    for entry in sorted(os.scandir(path), key=lambda entry: natural(entry.name)):
        if entry.name == ".git":
            continue
        if entry.is_dir(follow_symlinks=False) or entry.is_file(follow_symlinks=False):
            yield from walk_local(os.path.join(name, entry.name), entry.path, passed_over)
        else:
            passed_over.append(os.path.join(name, entry.name))


def walk_remote(url: Url) -> Iterator[File]:
    name = url.name.rstrip("/")
    try:
        system, root = arrow.FileSystem.from_uri(url.for_arrow)
        found = [system.get_file_info(root)]
        if found[0].type == arrow.FileType.Directory:
            found = system.get_file_info(arrow.FileSelector(root, recursive=True))
    except (OSError, ValueError) as failure:
        may_expect_settings = url.is_s3 and not url.credentials and isinstance(failure, OSError)
        hint = " (inputs are read with the AWS_* variables, not with Spark's fs.s3a.* settings)" if may_expect_settings else ""
        raise Trouble(f"{name}: {failure}{hint}") from None
    if any(info.type == arrow.FileType.NotFound for info in found):
        raise Trouble(f"{name}: no such file or folder")
    for info in sorted(found, key=lambda info: natural(info.path)):
        below = info.path.removeprefix(root.rstrip("/"))
        if info.is_file and ".git" not in below.split("/"):
            yield File(name + below, info.path, info.size, url.for_arrow)


def list_files(flags: argparse.Namespace) -> Iterator[File]:
    own = {os.path.realpath(path) for _, path in files_named(flags)}
    passed_over: list[str] = []
    for path in flags.paths:
        url = Url.parse(path) if "://" in path else None
        if url is None:
            found = walk_local(path, os.path.join(os.getcwd(), path), passed_over)
        elif url.scheme.lower() == "file":
            root = arrow.FileSystem.from_uri(url.for_arrow)[1]
            found = (replace(file, url=url.for_arrow) for file in walk_local(url.name, root, passed_over))
        else:
            yield from walk_remote(url)
            continue
        yield from (file for file in found if os.path.realpath(file.path) not in own)
    if passed_over:
        print(
            f"domscan: warning: links and special files passed over in folders: {len(passed_over)}, starting with {passed_over[0]}", file=sys.stderr
        )


# The starts of a text that domscan must read from its first byte. They cover all that embedded.Detect takes, and more.
WHOLE_TEXT_STARTS = [
    rb"From ",  # an mbox
    rb"[A-Za-z][\w-]*:",  # a mail's header, a calendar or a contact
    rb"[A-~][!-9;-~]*-[!-9;-~]*:",  # a header's name may hold other marks, if it has a hyphen
    rb"\d[\d \t]*[\r\n]",  # the byte count of an .emlx file
    rb"WARC/",
    rb"!<arch>",
    rb"%PDF",  # for its warning
]


def is_plain_text(file: File) -> bool:
    """No container and no other encoding passes this. A text that fails it is only not split."""
    head_size = 4096
    with file.open() as stream:
        head = stream.read(head_size)
    is_utf8 = b"\0" not in head and "\ufffd" not in head.decode(errors="replace")[:-1]
    start = head.removeprefix(codecs.BOM_UTF8).lstrip()
    is_start_in_view = len(head) - len(start) <= head_size // 2  # blank lines may push it out of the head
    must_stay_whole = any(re.match(pattern, start) for pattern in WHOLE_TEXT_STARTS)
    return is_utf8 and is_start_in_view and not must_stay_whole


def plan(flags: argparse.Namespace, columns: list[str]) -> list[list[Run]]:
    """Return the runs of each task."""
    most_files, limit = 500, flags.split_size  # a command line is limited
    needs_whole_lines = flags.lines or vars(flags)["ignore-marker"]
    can_split = not (needs_whole_lines or flags.encoding or needs_records(flags, columns))
    tasks: list[list[Run]] = []
    room = 0
    for file in list_files(flags):
        if file.url and file.name.lower().endswith(".br") and not is_plain_text(file):
            raise Trouble(f"{file.name}: Brotli is told by its name, which a stream lacks; name it by a path")
        if file.size > limit and can_split and is_plain_text(file):
            tasks += [[Run([file], (start, min(start + limit, file.size)))] for start in range(0, file.size, limit)]
            room = 0
            continue
        if max(file.size, 1) > room:
            tasks.append([])
            room = limit
        room -= max(file.size, limit // most_files, 1)
        if tasks[-1] and not file.url and not tasks[-1][-1].is_piped:
            tasks[-1][-1].files.append(file)
        else:
            tasks[-1].append(Run([file]))
    for number, run in enumerate(itertools.chain(*tasks)):
        run.number, run.first_of_file = number, number - (run.span[0] // limit if run.span else 0)
    return tasks


# An executor's work

# domscan works in blocks at fixed offsets, and a row depends on less than CONTEXT either side.
BLOCK, CONTEXT = 16 << 10, 64 << 10
# It also tells a format by the first bytes, so a later range must start as text does.
PADDING = b" " * (BLOCK - 1) + b"\n"
NEEDED = "source source_row offset status row_key".split()
NUMBERS = "source_row offset end_offset port count last_row".split()
STDIN = "(stdin)"


@dataclass
class Pipe:
    """What a run reads on standard input: a lead, and then some bytes of its file."""

    lead: bytes = b""
    start: int = 0
    end: int = sys.maxsize
    shift: int = 0  # from an offset in the pipe to that in the file
    flags: list[str] = field(default_factory=list)

    @staticmethod
    def of_range(file: File, start: int, end: int) -> "Pipe":
        first = max(start - CONTEXT, 0) // BLOCK * BLOCK
        with file.open() as stream:
            stream.seek(first)
            lead = (PADDING if first else b"") + stream.read(start - first)
        return Pipe(lead, start, end + CONTEXT, start - len(lead), [f"--range={len(lead)}:{len(lead) + end - start}"])

    def copy(self, file: File, to: IO[bytes]) -> None:
        with contextlib.suppress(BrokenPipeError), to, file.open() as stream:  # domscan stops at a range's end, or says why
            to.write(self.lead)
            stream.seek(self.start)
            to.writelines(iter(lambda: stream.read(min(self.end - stream.tell(), 4 << 20)), b""))


@dataclass
class Notes:
    """What a run has to tell the driver."""

    warnings: list[str]
    missing_fields: list[str]
    missing_message: str


@dataclass
class Scan:
    """What every task needs."""

    binary: str
    flags: list[str]
    shipped: list[tuple[str, str]]  # as files_named has them
    columns: list[str]
    by: list[str]
    counts: bool
    repeat_sentence: str | None  # None if repeats are dropped
    secrets: Secrets

    def alias(self, column: str) -> str:
        """Spark reads dots and other marks in a name as syntax, so a field's column goes by its number."""
        return f"field_{self.columns.index(column)}" if column.startswith(".") else column

    @property
    def schema(self) -> str:
        cells = (f"`{self.alias(name)}` {'long' if name in NUMBERS else 'string'}" for name in self.columns)
        return ", ".join(["run int, first_of_file int, input int, place long, key string, lines long, bytes long, notes string", *cells])

    def task(self, runs: list[Run]) -> Iterator[tuple[Cell, ...]]:
        for run in runs:
            try:
                yield from self.results(run)
            except Exception as failure:
                # Spark logs a task's exception, with its causes, where the driver's mask cannot reach.
                message = str(failure) if isinstance(failure, Trouble) else f"domscan: {run.files[0].name}: {failure}"
                raise Trouble(self.secrets.mask(message)) from None

    def results(self, run: Run) -> Iterator[tuple[Cell, ...]]:
        """Yield a run's totals, which have no key, and its rows."""
        pipe = Pipe.of_range(run.files[0], *run.span) if run.span else Pipe()
        with tempfile.TemporaryDirectory() as folder:
            inputs, notes = self.execute(run, pipe, Path(folder))
            totals = sum(i[1] for i in inputs), sum(i[2] for i in inputs), json.dumps(asdict(notes))
            yield (run.number, run.first_of_file, 0, 0, None, *totals, *[None] * len(self.columns))
            with open(Path(folder, "rows"), "rb") as lines:
                yield from self.rows(run, pipe, [source for source, _, _ in inputs], lines)

    def execute(self, run: Run, pipe: Pipe, folder: Path) -> tuple[list[tuple[str, int, int]], Notes]:
        """Write a run's rows in the folder. Return the name, lines and bytes of each text, and the notes."""
        task = TaskContext.get()
        command = [SparkFiles.get(self.binary), f"--jobs={task.cpus() if task else 1}", *self.flags, *pipe.flags]
        command += [before + SparkFiles.get(name) for before, name in self.shipped]
        command += ["--format=jsonl", f"--columns={','.join(self.columns)}", f"--manifest={folder}/manifest", "--"]
        command += ["-"] if run.is_piped else [file.path for file in run.files]
        with open(folder / "rows", "wb") as rows, open(folder / "messages", "wb") as messages:
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=rows, stderr=messages) as process:
                if process.stdin and run.is_piped:
                    pipe.copy(run.files[0], process.stdin)
        said = (folder / "messages").read_text(errors="replace").replace(STDIN, run.files[0].name)
        failure = Trouble(said.strip() or f"domscan: {run.files[0].name}: the scan ended with status {process.returncode}")
        if not (folder / "manifest").exists():
            raise failure
        manifest = json.loads((folder / "manifest").read_bytes())
        # Whether a gate had anything to scan, or a field is missing, is for all runs together to say.
        missing = manifest.get("missing_fields", [])
        errors = [error for error in manifest["errors"] if "source" in error or not (missing or "nothing to scan" in error["cause"])]
        if errors or process.returncode != manifest["exit_status"]:
            raise failure
        if run.span and manifest["counts"]["bytes"] != run.span[1] - run.span[0]:
            raise Trouble(f"domscan: {run.files[0].name}: the file shrank during the job")
        warnings = [
            f"{renamed(warning['source'], run.names)}: " + (f"line {warning['row']}: " if "row" in warning else "") + warning["cause"]
            for warning in manifest.get("warnings", [])
        ]
        notes = Notes(warnings, missing, manifest["errors"][-1]["cause"] if missing else "")
        return [(text["source"], text["lines"], text["bytes"]) for text in manifest["inputs"]], notes

    def rows(self, run: Run, pipe: Pipe, sources: list[str], lines: IO[bytes]) -> Iterator[tuple[Cell, ...]]:
        names = run.names
        inputs = {source: (index, renamed(source, names)) for index, source in reversed(list(enumerate(sources)))}
        lines_before = pipe.lead.count(b"\n")
        shifts = {"source_row": -lines_before, "last_row": -lines_before, "offset": pipe.shift, "end_offset": pipe.shift}
        for index, line in enumerate(lines):
            row = json.loads(line)
            # Counted rows come by rank, so their position must be read from them.
            position = (inputs[row["source"]][0], row["offset"]) if self.counts else (0, index)
            row.update({name: inputs[row[name]][1] for name in ("source", "last_source") if row.get(name)})
            row.update({name: row[name] + shift for name, shift in shifts.items() if row.get(name) is not None})
            key = json.dumps([row[name] for name in ["row_key", *self.by]])
            yield (run.number, run.first_of_file, *position, key, None, None, None, *row.values())


def printable(path: str) -> str:
    """Spell a path as domscan does, with U+FFFD for each byte that is not UTF-8."""
    return re.sub("[\udc80-\udcff]", "\ufffd", path)


def renamed(source: str, names: dict[str, str]) -> str:
    file = source
    while file not in names:  # a member of an archive
        file = file[: file.rindex("!")]
    return names[file] + source[len(file) :]


# The shuffle

POSITION = ["run", "input", "place"]
FORMULA_START = r"^[-=+@\t\r]"  # a spreadsheet may run such a cell, so it is guarded as in domscan's own CSV


def number_lines(scanned: DataFrame) -> DataFrame:
    """Add to a range's line numbers the lines of the file's earlier ranges."""
    earlier = Window.partitionBy("first_of_file").orderBy("run").rowsBetween(Window.unboundedPreceding, -1)
    before = scanned.where("key is null").select("run", sql.coalesce(sql.sum("lines").over(earlier), sql.lit(0)).alias("before"))
    rows = scanned.where("key is not null").join(sql.broadcast(before), "run")
    return rows.withColumns({name: rows[name] + rows.before for name in ("source_row", "last_row") if name in rows.columns})


def keep_first(rows: DataFrame, counts: bool) -> DataFrame:
    same_key = Window.partitionBy("key")
    if counts:
        lasts = {name: sql.max_by(name, "run").over(same_key) for name in ("last_source", "last_row") if name in rows.columns}
        # Without their Z, times sort as texts, however many decimals they have.
        extremes = {"first_seen": sql.min, "last_seen": sql.max}
        times = {
            name: sql.concat(extreme(sql.regexp_replace(name, "Z$", "")).over(same_key), sql.lit("Z"))
            for name, extreme in extremes.items()
            if name in rows.columns
        }
        rows = rows.withColumns({"count": sql.sum("count").over(same_key), **lasts, **times})
    return rows.withColumn("rank", sql.row_number().over(same_key.orderBy(POSITION))).where("rank = 1")


def mark_repeats(rows: DataFrame, sentence: str) -> DataFrame:
    """Only a run's first row for a key is in doubt, so a common key does not crowd one task."""
    firsts = rows.where("status = 'accepted'")
    is_repeat = sql.row_number().over(Window.partitionBy("key").orderBy(POSITION)) > 1
    marks = {"status": "duplicate", "reason_code": "duplicate", "rejection_reason": sentence}
    marked = firsts.withColumns({name: sql.when(is_repeat, mark).otherwise(rows[name]) for name, mark in marks.items() if name in rows.columns})
    return marked.unionByName(rows.where("status != 'accepted'"))


def join_runs(scanned: DataFrame, scan: Scan, flags: argparse.Namespace) -> DataFrame:
    rows = number_lines(scanned)
    rows = mark_repeats(rows, scan.repeat_sentence) if scan.repeat_sentence else keep_first(rows, scan.counts)
    if flags.status and not is_gated(flags):
        rows = rows.where(rows.status.isin(re.findall(r"\w+", ",".join(flags.status).lower())))
    rows = rows.orderBy(*([sql.desc("count")] if scan.counts else []), *POSITION)
    return rows.limit(int(flags.top[-1])) if flags.top else rows


def write(table: DataFrame, header: list[str], flags: argparse.Namespace) -> None:
    if flags.format == "csv" or (not flags.format and flags.output.rstrip("/").lower().endswith(".csv")):
        guarded = table.withColumns({name: sql.regexp_replace(name, FORMULA_START, "'$0") for name in table.columns if name not in NUMBERS})
        if len(table.columns) == 1:  # an empty line would be no row
            guarded = guarded.select(guarded[0].cast("string")).fillna("")
        guarded.toDF(*header).write.csv(flags.output, header=True, escape='"', ignoreLeadingWhiteSpace=False, ignoreTrailingWhiteSpace=False)
    else:
        table.toDF(*header).write.parquet(flags.output)


# The job


def is_gated(flags: argparse.Namespace) -> bool:
    return bool(flags.deny or flags.allow or flags.baseline)


def free_output(spark: SparkSession, typed: str) -> str:
    """Return the output folder as Hadoop spells it, unless it exists. Hadoop writes it, so only Hadoop knows where that is."""
    assert spark._jvm  # only Spark Connect has none, and that has no RDDs either
    hadoop = spark._jvm.org.apache.hadoop.fs
    settings = spark._jsparkSession.sessionState().newHadoopConf()
    folder = typed
    scheme, separator, rest = typed.partition("://")
    if separator and scheme.lower() in S3_SCHEMES:
        try:
            hadoop.FileSystem.getFileSystemClass(scheme, settings)  # some vendors' Spark has its own for s3://
        except Py4JJavaError:
            folder = f"s3a://{rest}"
    try:
        path = hadoop.Path(folder)
        exists = path.getFileSystem(settings).exists(path)
    except Py4JJavaError as failure:
        cause = str(failure.java_exception.getMessage())
        if "S3AFileSystem not found" in cause:
            cause = "it lacks the S3 connector; add the hadoop-aws package that matches its Hadoop"
        raise Trouble(f"Spark cannot write to {typed}: {cause}") from None
    if exists:
        raise Trouble(f"{typed} exists; name a new folder with -o")
    return folder


def prepare(spark: SparkSession, flags: argparse.Namespace, binary: str, columns: list[str], secrets: Secrets) -> Scan:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)  # an executor may fetch from it while the session lasts

    def ship(path: str) -> str:
        copy = shutil.copy(path, f"{folder}/{uuid.uuid4().hex}")  # Spark knows a file by its base name alone
        spark.sparkContext.addFile(copy)
        return os.path.basename(copy)

    counts = bool(flags.count or flags.top)
    keeps_repeats = flags.all or (flags.lines and not counts)
    patterns = [argument for argument in arguments(flags, PATTERN_FLAGS) if not argument.partition("=")[2].startswith("@")]
    return Scan(
        binary=ship(binary),
        flags=arguments(flags, PASSED_SWITCHES + PASSED_VALUES) + patterns + ["--count"] * counts,
        shipped=[(before, ship(path)) for before, path in files_named(flags)],
        columns=list(dict.fromkeys(columns + NEEDED + by_columns(flags) + ["count"] * counts)),
        by=by_columns(flags),
        counts=counts,
        repeat_sentence=repeat_sentence(binary, flags) if keeps_repeats else None,
        secrets=secrets,
    )


def report_notes(scanned: DataFrame) -> None:
    """Print the runs' warnings, unless a field is missing from all of them."""
    notes = [Notes(**json.loads(row.notes)) for row in scanned.where("key is null and bytes > 0").select("run", "notes").orderBy("run").collect()]
    if notes and set.intersection(*(set(note.missing_fields) for note in notes)):
        raise Trouble(min(notes, key=lambda note: len(note.missing_fields)).missing_message)
    sys.stderr.writelines(f"domscan: warning: {warning}\n" for note in notes for warning in note.warnings)


def scan_on(spark: SparkSession, flags: argparse.Namespace, secrets: Secrets) -> int:
    binary = shutil.which(flags.domscan)
    if not binary:
        raise Trouble(f"{flags.domscan} is not a program on this machine; name domscan's binary with --domscan")
    columns = check_flags(binary, flags)
    flags.lines = reads_lines(binary, flags)
    flags.output = free_output(spark, flags.output)
    tasks = plan(flags, columns)
    scan = prepare(spark, flags, binary, columns, secrets)
    scanned = spark.createDataFrame(spark.sparkContext.parallelize(tasks, max(len(tasks), 1)).flatMap(scan.task), scan.schema).persist()
    byte_total, row_total = scanned.agg(sql.sum("bytes"), sql.count("key")).collect()[0]
    needs_text = is_gated(flags) and not vars(flags)["allow-empty"]
    if needs_text and not byte_total:
        raise Trouble("there was nothing to scan, so the gate cannot pass")
    report_notes(scanned)
    write(join_runs(scanned, scan, flags).select([scan.alias(name) for name in columns]), columns, flags)
    scanned.unpersist()
    return 1 if is_gated(flags) and row_total else 0


def explain(failure: Exception) -> str:
    """Return the message for a failure. That of a task comes back within Spark's stack traces."""
    trace = str(failure)
    messages = re.findall(r"domscan: (?!warning).*", trace)
    if messages:
        return "\n".join(dict.fromkeys(messages))
    missing = re.search(r"No module named '?(pyarrow|pyspark)", trace)
    if missing:
        return f"domscan: an executor's Python lacks {missing[1]}; install it on every executor, or set PYSPARK_PYTHON"
    other_python = re.search(r"Python in worker has different version:? \(?(\d+)\D+(\d+)", trace)
    if other_python:
        return f"domscan: an executor has Python {other_python[1]}.{other_python[2]}, and needs the driver's version; set PYSPARK_PYTHON"
    # Spark's worker compares the versions only if it can start, and under an old Python it cannot.
    crash = re.search(r"Error from python worker:\n(?: .*\n)*? +(.*)\nPYTHONPATH was", trace)
    if crash:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        return f"domscan: an executor's Python cannot start Spark's worker ({crash[1]}); set PYSPARK_PYTHON to a Python {version}, as on the driver"
    without_java_frames = re.sub(r"\n\t+(at |\.\.\. \d+ more).*", "", trace)
    return f"domscan: {without_java_frames.rstrip()}"


def main(argv: list[str]) -> int:
    secrets = Secrets(argv)
    with contextlib.redirect_stderr(MaskedStream(sys.stderr, secrets)):
        try:
            flags = parse_flags(argv)
            return scan_on(SparkSession.builder.appName("domscan").getOrCreate(), flags, secrets)
        except Exception as failure:  # any other status would read as a pass or a failed gate
            print(explain(failure), file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
