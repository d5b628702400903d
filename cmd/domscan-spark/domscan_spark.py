"""Run domscan on the executors of a Spark cluster, and join their tables into one.

The binary states what a scan means in one plan (domscan --cluster plan), and this job only distributes
and merges. The driver cuts the inputs into runs, numbered in source order. A run is one domscan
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
import base64
import contextlib
import functools
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, NoReturn
from urllib.parse import quote, unquote

try:
    import pyspark  # noqa: F401 (first, so that the message names it and not py4j, which comes with it)
    from py4j.protocol import Py4JJavaError
    from pyarrow import fs as arrow
    from pyspark import SparkFiles, TaskContext
    from pyspark.sql import Column as SparkColumn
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


# Flags, and the binary's plan


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Trouble(message)


def byte_count(typed: str) -> int:
    size = re.fullmatch(r"([1-9]\d*)([KMG]?)", typed.upper())
    if not size:
        raise argparse.ArgumentTypeError("it must be a size such as 64K, 256M or 1G")
    return int(size[1]) << 10 * ["", "K", "M", "G"].index(size[2])


def parse_flags(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Return the job's own flags, and the arguments that are domscan's."""
    about = "The paths, URLs and other flags are those of domscan."
    parser = Parser(prog="spark-submit domscan_spark.py", description=about, allow_abbrev=False)
    parser.add_argument("-o", "--output", metavar="FOLDER", required=True, help="a new folder for the table")
    parser.add_argument("-f", "--format", choices=["parquet", "csv"], help="default: csv if FOLDER ends in .csv, else parquet")
    parser.add_argument("--domscan", default="domscan", metavar="FILE", help="the binary to ship (default: the one on the PATH)")
    parser.add_argument("--split-size", type=byte_count, default="1G", metavar="SIZE", help="stored bytes for a task (default 1G)")
    flags, others = parser.parse_known_args(argv)
    output = Url.parse(flags.output)
    if ":" in output.credentials or output.options:  # Hadoop would not use them, and would log them
        raise Trouble("the URL of -o cannot hold a secret or options; give them as Spark's settings, such as spark.hadoop.fs.s3a.*")
    return flags, others


@dataclass(frozen=True)
class Column:
    name: str
    kind: str
    total: str

    @property
    def alias(self) -> str:
        """Spark reads dots and other marks in a name as syntax, and ignores letter case."""
        return self.name if re.fullmatch("[a-z_]+", self.name) else f"column_{self.name.encode().hex()}"

    @property
    def is_number(self) -> bool:
        return self.kind in ("number", "line", "offset")


@dataclass(frozen=True)
class Plan:
    """What the binary says of a scan. scan/cluster.go explains each field."""

    chooses_files: bool
    can_cut: bool
    block: int
    context: int
    columns: list[Column]
    task_columns: list[Column]
    counts: bool
    repeat: dict[str, str] | None
    statuses: list[str]
    top: int
    is_gate: bool
    needs_text: bool


def ask(binary: str, arguments: list[str], text: bytes = b"") -> bytes:
    done = subprocess.run([binary, *arguments], input=text, capture_output=True, check=False)
    said = done.stderr.decode(errors="replace")
    if done.returncode != 0:
        raise Trouble(said.partition("\nRun ")[0].strip().splitlines()[-1].removeprefix("domscan: "))
    sys.stderr.write(said)
    return done.stdout


# The driver's work


@dataclass(frozen=True)
class File:
    name: str  # in the table, and for a local file as the user would type it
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


def natural(path: str) -> list[tuple[list[tuple[int, int]], bytes]]:
    """Order paths as domscan walks them: log.2 before log.10."""
    return [
        ([(ord("0"), int(part)) if part.isdigit() else (part[0], 0) for part in re.findall(rb"\d+|\D", name)], name)
        for name in os.fsencode(path).split(b"/")
    ]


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


def make_plan(binary: str, arguments: list[str]) -> tuple[Plan, list[File], list[dict[str, str]]]:
    """Return the plan, the files to scan, and the arguments of each task."""
    job = json.loads(ask(binary, ["--cluster=plan", *arguments]))
    inputs = job["scan"].pop("inputs")
    columns = {name: [Column(**column) for column in job["scan"][name]] for name in ("columns", "task_columns")}
    plan = Plan(**job["scan"] | columns)
    files: list[File] = []
    for source in inputs:
        if "url" not in source:
            path = os.fsdecode(base64.b64decode(source["path"]))
            files.append(File(path, os.path.join(os.getcwd(), path), source["size"]))
        elif plan.chooses_files:
            raise Trouble("--glob and --gitignore, also in a baseline's header, cannot be applied to a URL; name the files to scan")
        else:
            files += walk_remote(Url.parse(source["url"]))
    return plan, files, job["arguments"]


def can_cut(binary: str, plan: Plan, file: File) -> bool:
    with file.open() as stream:
        return plan.can_cut and json.loads(ask(binary, ["--cluster=probe", f"--label={file.name}"], stream.read(plan.context)))


def divide(binary: str, plan: Plan, files: list[File], limit: int) -> list[list[Run]]:
    """Return the runs of each task."""
    most_files = 500  # a command line is limited
    tasks: list[list[Run]] = []
    room = 0
    for file in files:
        if file.size > limit and can_cut(binary, plan, file):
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


@dataclass
class Pipe:
    """What a run reads on standard input: a lead, and then some bytes of its file."""

    lead: bytes = b""
    start: int = 0
    end: int = sys.maxsize
    shift: int = 0  # from an offset in the pipe to that in the file
    flags: list[str] = field(default_factory=list)

    @functools.cached_property
    def lines_in_lead(self) -> int:
        return self.lead.count(b"\n")

    @staticmethod
    def of_range(plan: Plan, file: File, start: int, end: int) -> "Pipe":
        first = max(start - plan.context, 0) // plan.block * plan.block
        padding = b" " * (plan.block - 1) + b"\n"  # a format is told by its first bytes, so a later range must start as text does
        with file.open() as stream:
            stream.seek(first)
            lead = (padding if first else b"") + stream.read(start - first)
        return Pipe(lead, start, end + plan.context, start - len(lead), [f"--range={len(lead)}:{len(lead) + end - start}"])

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

    plan: Plan
    binary: str
    arguments: list[dict[str, str]]
    shipped: dict[str, str]  # the name of each file's copy
    folder: str  # in which relative paths start
    secrets: Secrets

    @property
    def schema(self) -> str:
        cells = (f"{column.alias} {'long' if column.is_number else 'string'}" for column in self.plan.task_columns)
        return ", ".join(["run int, first_of_file int, place long, lines long, bytes long, notes string", *cells])

    def task(self, runs: list[Run]) -> Iterator[tuple[Cell, ...]]:
        for run in runs:
            try:
                yield from self.results(run)
            except Exception as failure:
                # Spark logs a task's exception, with its causes, where the driver's mask cannot reach.
                message = str(failure) if isinstance(failure, Trouble) else f"domscan: {run.files[0].name}: {failure}"
                raise Trouble(self.secrets.mask(message)) from None

    def results(self, run: Run) -> Iterator[tuple[Cell, ...]]:
        """Yield a run's totals, which have notes, and its rows."""
        pipe = Pipe.of_range(self.plan, run.files[0], *run.span) if run.span else Pipe()
        with tempfile.TemporaryDirectory() as folder:
            status = self.execute(run, pipe, Path(folder))
            yield (run.number, run.first_of_file, 0, *totals(run, status, Path(folder)), *[None] * len(self.plan.task_columns))
            with open(Path(folder, "rows"), "rb") as lines:
                for place, line in enumerate(lines):
                    row = json.loads(line)
                    cells = (self.as_on_one_machine(column, row[column.name], pipe) for column in self.plan.task_columns)
                    yield (run.number, run.first_of_file, place, None, None, None, *cells)

    def execute(self, run: Run, pipe: Pipe, folder: Path) -> int:
        """Write a run's rows, messages and manifest in the folder, and return its exit status."""
        task = TaskContext.get()
        command = [SparkFiles.get(self.shipped[self.binary]), f"--jobs={task.cpus() if task else 1}", f"--manifest={folder}/manifest", *pipe.flags]
        command += [given["text"] + (SparkFiles.get(self.shipped[given["file"]]) if "file" in given else "") for given in self.arguments]
        command += [f"--label={run.files[0].name}"] if run.is_piped else ["--", *(file.name for file in run.files)]
        with open(folder / "rows", "wb") as rows, open(folder / "messages", "wb") as messages:
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=rows, stderr=messages, cwd=self.folder) as process:
                if process.stdin and run.is_piped:
                    pipe.copy(run.files[0], process.stdin)
        return process.returncode

    def as_on_one_machine(self, column: Column, cell: Cell, pipe: Pipe) -> Cell:
        if isinstance(cell, int):
            return cell + {"line": -pipe.lines_in_lead, "offset": pipe.shift}.get(column.kind, 0)
        if cell and column.kind == "list_place":
            copy, _, line = cell.rpartition(":")
            return next(f"{path}:{line}" for path, name in self.shipped.items() if copy.endswith(name))
        return cell


def totals(run: Run, status: int, folder: Path) -> tuple[int, int, str]:
    """Return the lines, bytes and notes of a run, unless it has failed."""
    name = run.files[0].name
    failure = Trouble((folder / "messages").read_text(errors="replace").strip() or f"domscan: {name}: the scan ended with status {status}")
    if not (folder / "manifest").exists():
        raise failure
    manifest = json.loads((folder / "manifest").read_bytes())
    if run.span and len(manifest["inputs"]) > 1:
        raise Trouble(f"domscan: {name}: the text goes on as compressed data, so it cannot be cut; raise --split-size above its size")
    missing = manifest.get("missing_fields", [])  # which is for all runs together to say
    errors = [error for error in manifest["errors"] if "source" in error or not missing]
    if errors or "passed_over" in manifest or status != manifest["exit_status"]:
        raise failure
    if run.span and manifest["counts"]["bytes"] != run.span[1] - run.span[0]:
        raise Trouble(f"domscan: {name}: the file shrank during the job")
    warnings = [f"{w['source']}: " + (f"line {w['row']}: " if "row" in w else "") + w["cause"] for w in manifest.get("warnings", [])]
    notes = Notes(warnings, missing, manifest["errors"][-1]["cause"] if missing else "")
    return sum(text["lines"] for text in manifest["inputs"]), manifest["counts"]["bytes"], json.dumps(asdict(notes))


# The shuffle

FORMULA_START = r"^[-=+@\t\r]"  # a spreadsheet may run such a cell, so it is guarded as in domscan's own CSV


def position(plan: Plan) -> list[str]:
    """Counted rows come by rank, so their position must be read from them."""
    return ["run", "source_number", "offset", "place"] if plan.counts else ["run", "place"]


def number_lines(scanned: DataFrame, plan: Plan) -> DataFrame:
    """Add to a range's line numbers the lines of the file's earlier ranges."""
    earlier = Window.partitionBy("first_of_file").orderBy("run").rowsBetween(Window.unboundedPreceding, -1)
    before = scanned.where("notes is not null").select("run", sql.coalesce(sql.sum("lines").over(earlier), sql.lit(0)).alias("before"))
    rows = scanned.where("notes is null").join(sql.broadcast(before), "run")
    return rows.withColumns({column.alias: rows[column.alias] + rows.before for column in plan.task_columns if column.kind == "line"})


def total_of(column: Column) -> SparkColumn:
    same_key = Window.partitionBy("key_digest")
    if column.total == "sum":
        return sql.sum(column.alias).over(same_key)
    if column.total == "last":
        return sql.max_by(column.alias, "run").over(same_key)
    extreme = {"earliest": sql.min, "latest": sql.max}[column.total]
    # Without their Z, times sort as texts, however many decimals they have.
    return sql.concat(extreme(sql.regexp_replace(column.alias, "Z$", "")).over(same_key), sql.lit("Z"))


def join_runs(scanned: DataFrame, plan: Plan) -> DataFrame:
    rows = number_lines(scanned, plan)
    is_first = sql.row_number().over(Window.partitionBy("key_digest").orderBy(position(plan))) == 1
    if plan.counts:
        rows = rows.withColumns({column.alias: total_of(column) for column in plan.task_columns if column.total != "first"})
    if plan.repeat:
        firsts = rows.where("status = 'accepted'")  # only a run's first row for a key is in doubt, so a common key does not crowd one task
        marks = {name: sql.when(is_first, rows[name]).otherwise(mark) for name, mark in plan.repeat.items() if name in rows.columns}
        rows = firsts.withColumns(marks).unionByName(rows.where("status != 'accepted'"))
    else:
        rows = rows.withColumn("is_first", is_first).where("is_first")
    rows = rows.where(rows.status.isin(plan.statuses)).orderBy(*([sql.desc("count")] if plan.counts else []), *position(plan))
    return rows.limit(plan.top) if plan.top else rows


def write(rows: DataFrame, columns: list[Column], flags: argparse.Namespace) -> None:
    table, header = rows.select([column.alias for column in columns]), [column.name for column in columns]
    if flags.format == "csv" or (not flags.format and flags.output.rstrip("/").lower().endswith(".csv")):
        texts = [column.alias for column in columns if not column.is_number]
        guarded = table.withColumns({name: sql.regexp_replace(name, FORMULA_START, "'$0") for name in texts})
        if len(table.columns) == 1:  # an empty line would be no row
            guarded = guarded.select(guarded[0].cast("string")).fillna("")
        guarded.toDF(*header).write.csv(flags.output, header=True, escape='"', ignoreLeadingWhiteSpace=False, ignoreTrailingWhiteSpace=False)
    else:
        table.toDF(*header).write.parquet(flags.output)


# The job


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


def ship(spark: SparkSession, paths: list[str]) -> dict[str, str]:
    """Send files to the executors, and return the name of each one's copy."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)  # an executor may fetch from it while the session lasts
    names = {path: uuid.uuid4().hex for path in paths}  # Spark knows a file by its base name alone
    for path, name in names.items():
        spark.sparkContext.addFile(shutil.copy(path, f"{folder}/{name}"))
    return names


def report_notes(scanned: DataFrame) -> None:
    """Print the runs' warnings, unless a field is missing from all of them."""
    of_runs = scanned.where("notes is not null and bytes > 0").select("run", "notes").orderBy("run").collect()
    notes = [Notes(**json.loads(row.notes)) for row in of_runs]
    if notes and set.intersection(*(set(note.missing_fields) for note in notes)):
        raise Trouble(min(notes, key=lambda note: len(note.missing_fields)).missing_message)
    sys.stderr.writelines(f"domscan: warning: {warning}\n" for note in notes for warning in note.warnings)


def scan_on(spark: SparkSession, flags: argparse.Namespace, others: list[str], secrets: Secrets) -> int:
    binary = shutil.which(flags.domscan)
    if not binary:
        raise Trouble(f"{flags.domscan} is not a program on this machine; name domscan's binary with --domscan")
    flags.output = free_output(spark, flags.output)
    plan, files, arguments = make_plan(binary, others)
    tasks = divide(binary, plan, files, flags.split_size)
    shipped = ship(spark, [binary, *(given["file"] for given in arguments if "file" in given)])
    has_relative_paths = any(not file.url and not os.path.isabs(file.name) for file in files)
    scan = Scan(plan, binary, arguments, shipped, os.getcwd() if has_relative_paths else os.sep, secrets)
    scanned = spark.createDataFrame(spark.sparkContext.parallelize(tasks, max(len(tasks), 1)).flatMap(scan.task), scan.schema).persist()
    byte_total, row_total = scanned.agg(sql.sum("bytes"), sql.count("key_digest")).collect()[0]
    if plan.needs_text and not byte_total:
        raise Trouble("there was nothing to scan, so the gate cannot pass")
    report_notes(scanned)
    write(join_runs(scanned, plan), plan.columns, flags)
    scanned.unpersist()
    return 1 if plan.is_gate and row_total else 0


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
            flags, others = parse_flags(argv)
            return scan_on(SparkSession.builder.appName("domscan").getOrCreate(), flags, others, secrets)
        except Exception as failure:  # any other status would read as a pass or a failed gate
            print(explain(failure), file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
