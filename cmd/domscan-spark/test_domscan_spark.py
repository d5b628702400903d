"""Compare the job's table, on a cluster of two executors, with that of one domscan process."""

import ast
import base64
import contextlib
import csv
import gzip
import io
import json
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
import traceback
import unittest
import warnings
import zipfile
from pathlib import Path
from unittest import mock
from urllib.parse import quote

from pyarrow import parquet
from pyspark.errors import PySparkRuntimeError
from pyspark.sql import SparkSession

import domscan_spark as job

DOMSCAN = os.path.abspath(os.environ["DOMSCAN"])
CLUSTER = {
    "spark.master": "local-cluster[2,1,1024]",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "3",
    "spark.sql.adaptive.coalescePartitions.enabled": "false",  # so that the table has several parts
}
SPLIT = 100_000  # no multiple of a block
MORE = "--columns=+offset,end_offset,line,reason_code,port,via"
KEY, SECRET = "AKIAtester", "wJalr/K7MDENG+bPxRfi@CYzzQ"
SHAPES = [
    "GET https://{}/a?b=1 200", "<bob@{}>", 'x="https:\\/\\/{}\\/p"', "https://a.example.org/?to=https%3A%2F%2F{}%2F", "htt=\nps://{}/",
    "query: {} IN A", "https://{}:99999/", "HTTP://WWW.{}:8080/,x", "../{}/page", "-1+2@{}", "https://bücher.{}", "http://{}.invalid",
]  # fmt: skip


def text(seed: int, lines: int) -> bytes:
    rng = random.Random(seed)
    hosts = (f"h{rng.randrange(4)}.d{int(rng.paretovariate(0.3))}.{rng.choice(['com', 'co.uk', 'github.io'])}" for _ in range(lines))
    return "".join(f"{'. ' * rng.randrange(20)}{rng.choice(SHAPES).format(host)}\n" for host in hosts).encode()


def write_inputs() -> None:
    Path("in/logs/.git").mkdir(parents=True)
    # A run with no break spans several ranges, and the signature of bzip2 lies where one's context starts.
    big = bytearray(text(1, 6000) + b"".join(b"http://e%d.com/?x=" % n for n in range(12000)) + b"\n" + text(2, 2000))
    plan = job.make_plan(DOMSCAN, ["in"])[0]
    at = (SPLIT - plan.context) // plan.block * plan.block
    big[at : at + 4] = b"BZh9"
    Path("in/big.log").write_bytes(big)
    Path("in/big.log.gz").write_bytes(gzip.compress(text(3, 20000), compresslevel=1))
    Path("in/wide.txt").write_bytes(text(4, 1500).decode().encode("utf-16"))
    Path("in/empty").touch()
    for n, name in enumerate(["log.1", "log.2", "log.10", "log!", ".git/config"]):
        Path("in/logs", name).write_bytes(text(5 + n, 100))
    parts = (
        b"From a@m.com Wed Mar  4 10:00:00 2026\nContent-Transfer-Encoding: base64\n\n" + base64.encodebytes(text(n, 400)) for n in range(20, 25)
    )
    Path("mbox").write_bytes(b"\n".join(parts))
    with tarfile.open("in/all.tar.xz", "w:xz") as tar, zipfile.ZipFile("in/all.zip", "w") as archive:
        tar.add("in/logs/log.10")
        archive.writestr("a.txt", text(10, 100))


def one_machine(*args: str) -> list[dict[str, job.Cell]]:
    printed = subprocess.run([DOMSCAN, "-f", "jsonl", *args], capture_output=True, check=False).stdout
    return [json.loads(line) for line in printed.splitlines()]


def read_parquet() -> list[dict[str, job.Cell]]:
    return [row for part in sorted(Path("out").glob("part-*")) for row in parquet.read_table(part).to_pylist()]


def run_job(*args: str) -> tuple[int, str]:
    shutil.rmtree("out", ignore_errors=True)
    with contextlib.redirect_stderr(io.StringIO()) as said:
        return job.main(["--domscan", DOMSCAN, "--split-size", str(SPLIT), "-o", "out", *args]), said.getvalue()


def submit(settings: dict[str, str], *args: str) -> tuple[int, str]:
    """Run the job as a user does. Return its status and all that it and Spark printed."""
    shutil.rmtree("out", ignore_errors=True)
    options = [part for setting in (CLUSTER | settings).items() for part in ("--conf", "=".join(setting))]
    command = ["spark-submit", *options, job.__file__, f"--domscan={DOMSCAN}", f"--split-size={SPLIT}", "-o", "out", *args]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


def write_script(name: str, body: str) -> str:
    script = Path(name).absolute()
    script.write_text(f"#!/bin/sh\n{body}\n")
    script.chmod(0o755)
    return str(script)


def serve_s3(test: unittest.TestCase) -> str:
    """Serve "bucket", a copy of the inputs, until the test ends. Return the options of a URL that lead there."""
    if not shutil.which("rclone"):
        test.skipTest("rclone is not on the PATH")
    shutil.copytree("in", "s3/bucket", dirs_exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        address = unused.getsockname()
    endpoint = f"127.0.0.1:{address[1]}"
    command = ["rclone", "serve", "s3", "--config=", f"--addr={endpoint}", f"--auth-key={KEY},{SECRET}", "s3"]
    server = test.enterContext(subprocess.Popen(command, stderr=subprocess.DEVNULL))
    test.addCleanup(server.kill)
    for _ in range(300):
        with contextlib.suppress(ConnectionRefusedError), socket.create_connection(address):
            return f"?endpoint_override={endpoint}&scheme=http&region=us-east-1"
        time.sleep(0.1)
    test.fail("rclone did not start")


def is_split(content: bytes, *args: str) -> bool:
    Path("planned").write_bytes(content)
    plan, files, _ = job.make_plan(DOMSCAN, [*args, "planned"])
    return len(job.divide(DOMSCAN, plan, files, 1024)) > 1


def setUpModule() -> None:
    warnings.simplefilter("ignore", ResourceWarning)  # pyspark leaves sockets to the collector
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable, AWS_EC2_METADATA_DISABLED="true")
    folder = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    unittest.enterModuleContext(contextlib.chdir(folder))
    write_inputs()


class TableTest(unittest.TestCase):
    def assert_same(self, got: list[dict[str, job.Cell]], want: list[dict[str, job.Cell]]) -> None:
        self.assertTrue(want)
        for got_row, want_row in zip(got, want, strict=False):
            self.assertEqual(list(got_row.items()), list(want_row.items()))
        self.assertEqual(len(got), len(want))


class Planning(unittest.TestCase):
    def test_mail_is_not_split(self) -> None:
        rest = b"Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(b"http://encoded.example.com/\n" * 200)
        envelope = b"From a@m.com Wed Mar  4 10:00:00 2026\n"
        for start in [b"", b"\n", b"\r\n\r\n" + envelope, b"\xef\xbb\xbf\n", b"7612      \n", b"\n7612      \n", b"X-Spam.Score: 1\n", b"_a-b: 1\n"]:
            with self.subTest(start):
                self.assertFalse(is_split(start + rest))
                self.assertIn("encoded.example.com", [row["full_host"] for row in one_machine("planned")])  # so domscan takes it as mail
        for blank_lines in [4090, 5000]:
            is_cut = is_split(b"\n" * blank_lines + rest)
            self.assertNotEqual(is_cut, bool(one_machine("planned")))

    def test_a_marker_keeps_lines_whole(self) -> None:
        args = ["--deny=a.com", "--ignore-marker=ok", "--ignore-marker=fine"]
        self.assertTrue(is_split(b"a line\n" * 1000, args[0]))
        self.assertFalse(is_split(b"a line\n" * 1000, *args))

    def test_logs_are_split(self) -> None:
        for line in [b"10.0.0.1 - - [04/Mar/2026:10:00:00 +0000]", b"2026-03-04T10:00:00Z a", b"Mar  4 10:00:00 a", b'{"ts":1}', b"\n1772618400 a"]:
            with self.subTest(line):
                self.assertTrue(is_split((line + b"\n") * 1000))


class Urls(unittest.TestCase):
    def test_the_table_and_pyarrow_each_get_their_spelling(self) -> None:
        for typed, name, for_arrow in [
            ("s3a://bucket/logs", "s3a://bucket/logs", "s3://bucket/logs"),
            ("S3N://bucket/bob@a.com?region=a@b", "S3N://bucket/bob@a.com", "s3://bucket/bob%40a.com?region=a@b"),
            ("s3a://bucket/at=10%3A00/a é#1", "s3a://bucket/at=10%3A00/a é#1", "s3://bucket/at%3D10%253A00/a%20%C3%A9%231"),
            ("s3a://key:a%2Fb%40@bucket/logs", "s3a://bucket/logs", "s3://key:a%2Fb%40@bucket/logs"),
            ("s3://key:12/b+c?d@e:f@bucket/logs?region=x", "s3://bucket/logs", "s3://key:12%2Fb%2Bc%3Fd%40e%3Af@bucket/logs?region=x"),
            ("hdfs://bob@node:8020/mail/bob@a.com", "hdfs://node:8020/mail/bob@a.com", "hdfs://bob@node:8020/mail/bob@a.com"),
            ("file:///a:b/c@d", "file:///a:b/c@d", "file:///a:b/c@d"),
        ]:
            url = job.Url.parse(typed)
            self.assertEqual((url.name, url.for_arrow), (name, for_arrow))

    def test_credentials_with_no_clear_end_are_refused(self) -> None:
        for typed in ["s3a://key:a@b/c@bucket/logs", "s3a://key:secret/logs"]:
            with self.assertRaisesRegex(job.Trouble, r"\As3a://\*\*\*: write it as USER:SECRET@HOST/PATH"):
                list(job.walk_remote(job.Url.parse(typed)))

    def test_secrets_are_masked_in_any_form(self) -> None:
        secrets = job.Secrets([f"--output=s3a://{KEY}:{quote(SECRET)}@bucket/logs?token=ab&sesame&region=eu-west-1&scheme=http"])
        for message, want in [
            (f"bad URI 's3://{KEY}:{quote(SECRET, safe='')}@bucket/logs?token=ab&sesame'", "bad URI 's3://***:***@bucket/logs?token=***&***'"),
            (f"decoded {SECRET}, cut {SECRET[:10]}...", "decoded ***, cut ***..."),
            ("http: the region 'eu-west-1' is wrong", "http: the region 'eu-west-1' is wrong"),
            ("the table has a bad value: 'ab'", "the table has a bad value: '***'"),
        ]:
            self.assertEqual(secrets.mask(message), want)

    def test_a_failed_task_shows_spark_no_secret(self) -> None:
        url = job.Url.parse(f"nothing://{KEY}:{SECRET}@bucket/log")
        scan = job.Scan(job.make_plan(DOMSCAN, ["in"])[0], DOMSCAN, [], {}, ".", job.Secrets([url.for_arrow]))
        with self.assertRaises(job.Trouble) as caught:
            list(scan.task([job.Run([job.File(url.name, "bucket/log", 9, url.for_arrow)], span=(0, 9))]))
        trace = "".join(traceback.format_exception(caught.exception))
        self.assertRegex(trace, r"domscan: nothing://bucket/log: .*nothing://\*\*\*:\*\*\*@bucket/log")
        self.assertNotRegex(trace, f"{KEY}|K7MDENG")

    def test_usage_errors_hold_no_secret(self) -> None:
        for secret in [SECRET, quote(SECRET), "a\\b'c\"d\ne", "12/ab"]:
            url = f"s3a://{KEY}:{secret}@bucket/logs?token=sesame"
            for args in [["--format", url], [f"--help={url}"]]:
                with self.subTest(args):
                    status, said = run_job(*args, "in")
                    self.assertEqual(status, 2)
                    self.assertIn("s3a://***:***@bucket/logs?token=***", said)


class Starting(unittest.TestCase):
    def start(self, preamble: str) -> tuple[int, str]:
        code = f"import runpy, sys; {preamble}; runpy.run_path({job.__file__!r}, run_name='__main__')"
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
        return done.returncode, done.stderr

    def test_a_missing_package_is_status_2(self) -> None:
        for package in ["pyarrow", "pyspark"]:
            status, said = self.start(f"sys.modules[{package!r}] = None")
            self.assertEqual(status, 2)
            self.assertRegex(said, rf"\Adomscan: the Spark job needs pyspark and pyarrow in .*: .*{package}.*\n\Z")

    def test_an_old_python_is_status_2(self) -> None:
        want = "domscan: the Spark job needs Python 3.10 or later, and this is 3.9.1; set PYSPARK_PYTHON\n"
        self.assertEqual(self.start("sys.version_info = (3, 9, 1); sys.version = '3.9.1 (main)'"), (2, want))

    def test_an_old_python_can_parse_as_far_as_that_check(self) -> None:
        tree = ast.parse(Path(job.__file__).read_text(), feature_version=(3, 6))
        _docstring, first, second = map(ast.unparse, tree.body[:3])
        self.assertEqual(first, "import sys")
        self.assertIn("sys.version_info", second)

    def test_an_executor_with_another_python_is_named(self) -> None:
        versions = {"worker_version": "3.9", "driver_version": "3.12"}
        said = job.explain(PySparkRuntimeError(errorClass="PYTHON_VERSION_MISMATCH", messageParameters=versions))
        self.assertEqual(said, "domscan: an executor has Python 3.9, and needs the driver's version; set PYSPARK_PYTHON")


class OnOneSession(TableTest):
    @classmethod
    def setUpClass(cls) -> None:
        spark = SparkSession.builder.config(map={**CLUSTER}).getOrCreate()
        cls.addClassCleanup(spark.stop)
        spark.sparkContext.setLogLevel("FATAL")
        spark.sparkContext.addPyFile(job.__file__)

    def test_the_plan_has_ranges_and_groups(self) -> None:
        plan, files, _ = job.make_plan(DOMSCAN, ["in"])
        tasks = job.divide(DOMSCAN, plan, files, SPLIT)
        runs = [run for task in tasks for run in task]
        self.assertEqual({run.files[0].name for run in runs if run.span}, {"in/big.log"})
        self.assertGreater(min(os.path.getsize("in/big.log.gz"), os.path.getsize("in/wide.txt")), SPLIT)
        self.assertGreater(max(len(run.files) for run in runs), 3)

    def test_tables_equal_those_of_one_machine(self) -> None:
        for args in [
            [MORE, "--find", "bare,relative", "in"],
            [MORE, "--all", "-k", "domain", "--private", "in/logs/", "in/big.log"],
            ["--count", "--columns=+last_source,last_row", "--strip-www", "in"],
            ["--top", "7", "--status", "separate,rejected", "--columns", "full_host", "in/big.log", "in/logs"],
            ["--all", "--status", "duplicate", "-k", "suffix", "--field", "2", "in/big.log", "in/wide.txt"],
            ["--lines", "in/logs", "in/big.log"],
            [MORE, "mbox"],
        ]:
            with self.subTest(args):
                self.assertEqual(run_job(*args), (0, ""))
                self.assert_same(read_parquet(), one_machine(*args))

    def test_fields_and_times_equal_those_of_one_machine(self) -> None:
        rng = random.Random(1)
        for name in ["a.json", "b.json"]:
            times = (1772618400 + rng.randrange(3) * 86400 + rng.choice([0, 0.5, 0.25]) for _ in range(3000))
            records = ({"ts": ts, "id.h": f"10.0.{rng.randrange(2)}.{rng.randrange(3)}", "q": f"h{rng.randrange(9)}.com"} for ts in times)
            Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))
        Path("c.json").write_text('{"other":1}\n')
        warning = "domscan: warning: c.json: none of its records has the field q\n"
        for args in [
            ["--where", "id.h=10.0.0.0/24", "--by", ".id.h", "--by", "day", "--count", "--columns=+first_seen,last_seen"],
            ["--by", "source", "--since", "2026-03-05", "--columns", "normalized_host,time,.id.h"],
        ]:
            with self.subTest(args):
                command = ["--field", "q", *args, "a.json", "b.json", "c.json"]
                self.assertEqual(run_job(*command), (0, warning))
                self.assert_same(read_parquet(), one_machine(*command))
        self.assertEqual(run_job("--field", "x", "c.json", "a.json"), (2, "domscan: no record has the field x; the names seen are other\n"))

    def test_lists_and_layouts_act_as_on_one_machine(self) -> None:
        Path("feed.csv").write_text("domain,Threat\nd1.com,spam\nlike:d2.co.uk,botnet\n*d3*.com,ads\n")
        Path("own.log").write_text("".join(f"Mar  4 0{n % 9}:00:00;u{n % 3};h{n % 5}.d1.com\n" for n in range(500)))
        by_list = ["--deny=@feed.csv", "--by=list.threat", "--count", "--columns=+pattern,pattern_source,likeness"]
        own_layout = ["--log-format=$time;$who;$site", "--field=site", "--tz=Asia/Tokyo", "--year=2026", "--by=day,.who", "--top=9"]
        for status, args in [(1, [*by_list, "--find=encoded", "-g", "!*.xz", "in"]), (0, [*own_layout, "own.log"])]:
            with self.subTest(args):
                self.assertEqual(run_job(*args), (status, ""))
                self.assert_same(read_parquet(), one_machine(*args))

    def test_keys_that_look_the_same_stay_apart(self) -> None:
        for n, user in enumerate([b"\xfe", b"\xff"]):
            Path(f"alike{n}").write_bytes(b"user=%s host=a.example.com token=t%d.example.com session=%d\n" % (user, n, n) + b"\n" * SPLIT)
        for by, rows in [("--by=.user", 4), ("--by=.session", 4), ("--by=scheme", 3)]:
            args = ["--deny=example.com", "--count", by, "alike0", "alike1"]
            with self.subTest(by):
                self.assertEqual(run_job(*args)[0], 1)
                self.assertEqual(len(read_parquet()), rows)
                self.assert_same(read_parquet(), one_machine(*args))

    def test_a_text_that_goes_on_compressed_is_not_cut_in_silence(self) -> None:
        Path("joined").write_bytes(text(1, 6000) + gzip.compress(b"https://example.net/\n"))
        status, said = run_job("--deny=example.net", "joined")
        self.assertEqual(status, 2)
        self.assertIn("raise --split-size", said)

    def test_urls_are_streamed(self) -> None:
        paths = [os.path.abspath(f"in/{name}") for name in ["all.zip", "big.log", "big.log.gz", "logs"]]
        self.assertEqual(run_job(MORE, *(f"file://{path}" for path in paths)), (0, ""))
        self.assert_same(read_parquet(), [{**row, "source": f"file://{row['source']}"} for row in one_machine(MORE, *paths)])

    def test_s3_is_read_under_each_scheme(self) -> None:
        options = serve_s3(self)
        names = {"big.log": "s3a", "all.zip": "s3n", "logs": "s3"}
        self.assertEqual(run_job(MORE, *(f"{scheme}://{KEY}:{SECRET}@bucket/{name}{options}" for name, scheme in names.items())), (0, ""))
        want = one_machine(MORE, *(f"in/{name}" for name in names))
        for row in want:
            path = str(row["source"]).removeprefix("in/")
            row["source"] = f"{names[re.split('[/!]', path)[0]]}://bucket/{path}"
        self.assert_same(read_parquet(), want)

    def test_an_s3_name_is_taken_literally(self) -> None:
        name = "bucket/at=10%3A00/a b+é.log"
        Path("s3", name).parent.mkdir(parents=True)
        Path("s3", name).write_text("http://example.com/\n")
        self.assertEqual(run_job("--columns=source", f"s3a://{KEY}:{SECRET}@{name}{serve_s3(self)}"), (0, ""))
        self.assertEqual(read_parquet(), [{"source": f"s3a://{name}"}])

    def test_a_wrong_s3_secret_is_not_shown(self) -> None:
        status, said = run_job(f"s3a://{KEY}:not/the+secret@bucket/logs{serve_s3(self)}")
        self.assertEqual(status, 2)
        self.assertRegex(said, r"\Adomscan: s3a://bucket/logs: .*ACCESS_DENIED")
        self.assertNotRegex(said, f"{KEY}|not/the|not%2Fthe")

    def test_s3_keys_may_come_from_the_environment(self) -> None:
        url = job.Url.parse(f"s3a://bucket/logs/log.1{serve_s3(self)}")
        with mock.patch.dict(os.environ, AWS_ACCESS_KEY_ID=KEY, AWS_SECRET_ACCESS_KEY=SECRET):
            self.assertEqual([file.name for file in job.walk_remote(url)], [url.name])
        with mock.patch.dict(os.environ, AWS_ACCESS_KEY_ID=KEY, AWS_SECRET_ACCESS_KEY="wrong"):
            with self.assertRaisesRegex(job.Trouble, r"ACCESS_DENIED.*AWS_\* variables, not with Spark's"):
                list(job.walk_remote(url))

    def test_errors_of_pyarrow_and_domscan_hold_no_secret(self) -> None:
        url = f"nothing://{KEY}:{SECRET}@bucket/logs?token=sesame"
        for args in [[url], [url.replace("nothing", "file")], ["--baseline", url, "in"], ["--domscan", url, "in"]]:
            with self.subTest(args):
                status, said = run_job(*args)
                self.assertEqual(status, 2)
                self.assertIn("://***", said)
                self.assertNotRegex(said, f"{KEY}|K7MDENG|sesame")

    def test_a_remote_folder_is_listed_in_source_order(self) -> None:
        url = Path("in/logs").absolute().as_uri()
        self.assertEqual([file.name.removeprefix(url) for file in job.walk_remote(job.Url.parse(url))], ["/log!", "/log.1", "/log.2", "/log.10"])

    def test_csv_keeps_text_as_text(self) -> None:
        self.assertEqual(run_job("-f", "csv", MORE, "in/logs"), (0, ""))
        got = [row for part in sorted(Path("out").glob("part-*")) for row in csv.DictReader(io.StringIO(part.read_text(), newline=""))]
        want = subprocess.run([DOMSCAN, MORE, "in/logs"], capture_output=True, text=True, check=True).stdout
        self.assertIn(",'", want)
        self.assertEqual(got, list(csv.DictReader(io.StringIO(want, newline=""))))
        args = ["--lines", "--columns", "registrable_domain", "in/logs/log.1"]
        self.assertEqual(run_job("-f", "csv", *args), (0, ""))
        got = [row for part in sorted(Path("out").glob("part-*")) for row in csv.DictReader(io.StringIO(part.read_text()))]
        self.assert_same([{name: cell or None for name, cell in row.items()} for row in got], one_machine(*args))

    def test_csv_guards_each_start_of_a_formula(self) -> None:
        cells = ["=1", "+1", "-1", "@1", "\t=1", "\r=1", "a\t=1", "a\r=1"]
        Path("cells.json").write_text("".join(json.dumps({"url": f"http://h{n}.com", "cell": cell}) + "\n" for n, cell in enumerate(cells)))
        self.assertEqual(run_job("-f", "csv", "--columns", "full_host,.cell", "cells.json"), (0, ""))
        parts = (io.StringIO(part.read_bytes().decode(), newline="") for part in sorted(Path("out").glob("part-*")))
        got = [row[".cell"] for part in parts for row in csv.DictReader(part)]
        self.assertEqual(got, ["'=1", "'+1", "'-1", "'@1", "'\t=1", "'\r=1", "a\t=1", "a\r=1"])

    def test_gates_ship_their_files_and_set_the_status(self) -> None:
        Path("in/logs/denied").write_text("d1.com\nd2.co.uk\n")
        self.addCleanup(os.remove, "in/logs/denied")
        args = ["--deny", "@in/logs/denied", "--status", "rejected", "in/big.log", "in/empty", "in/big.log.gz", "in/logs"]
        self.assertEqual(run_job(*args), (1, ""))
        self.assert_same(read_parquet(), one_machine(*args))
        self.assertEqual(run_job("--deny", "example.net", "in/logs"), (0, ""))
        self.assertEqual(run_job("--deny", "example.net", "in/empty"), (2, "domscan: there was nothing to scan, so the gate cannot pass\n"))

    def test_a_gate_may_be_allowed_no_text(self) -> None:
        os.mkdir("no-files")
        for path in ["in/empty", "no-files"]:
            self.assertEqual(run_job("--deny", "example.net", "--allow-empty", path), (0, ""))
            self.assertTrue(os.path.exists("out/_SUCCESS"))
            self.assertEqual(read_parquet(), [])

    def test_markers_and_baseline_headers_act_as_on_one_machine(self) -> None:
        Path("listed").write_text("".join(f"http://h{n % 3}.d{n % 7}.com/{'a' * 500}\n" for n in range(500)))
        for name, making in {
            "first": ["--key=domain", "--find=bare", "-g", "!log.10", "in/logs/log.1"],
            "second": ["--key=domain", "--find=bare", "in/logs/log.2"],
            "of-lines": ["--lines", "in/logs/log.1"],
        }.items():
            subprocess.run([DOMSCAN, f"--baseline={name}", "--update-baseline", *making], capture_output=True, check=True)
        for args in [
            ["--baseline=first", "--baseline=second", "--all", "in/big.log", "in/logs"],
            ["--baseline=of-lines", "listed"],
            ["--deny=d1.com", "--ignore-marker=GET", "--ignore-marker=IN A", "--all", "in/big.log", "in/logs"],
        ]:
            with self.subTest(args):
                self.assertEqual(run_job(*args), (1, ""))
                self.assert_same(read_parquet(), one_machine(*args))

    def test_a_failed_scan_fails_the_job_with_its_message(self) -> None:
        Path("cut.gz").write_bytes(Path("in/big.log.gz").read_bytes()[:5000])
        status, said = run_job("in/logs", "cut.gz")
        self.assertEqual((status, os.path.exists("out")), (2, False))
        self.assertRegex(said, r"\Adomscan: \S*cut.gz: line \d+, byte \d+: the gzip data is truncated.*\n\Z")

    def set_for_this_test(self, settings: dict[str, str]) -> None:
        for name, value in settings.items():
            SparkSession.active().conf.set(name, value)
            self.addCleanup(SparkSession.active().conf.unset, name)

    def test_a_taken_output_is_refused_before_the_inputs_are_read(self) -> None:
        for folder in ["in", Path("in").absolute().as_uri()]:
            self.assertEqual(run_job("-o", folder, "missing"), (2, f"domscan: {folder} exists; name a new folder with -o\n"))

    def test_a_plain_output_path_is_on_the_default_file_system(self) -> None:
        mount = {"fs.defaultFS": "viewfs://test/", "fs.viewfs.mounttable.test.link./mounted": Path("in").absolute().as_uri()}
        self.set_for_this_test(mount)
        self.assertEqual(run_job("-o", "/mounted/logs", "missing"), (2, "domscan: /mounted/logs exists; name a new folder with -o\n"))
        only_local = os.path.abspath("in")
        self.assertEqual(job.free_output(SparkSession.active(), only_local), only_local)

    def test_s3_output_goes_to_s3a_unless_spark_knows_its_scheme(self) -> None:
        # Mount tables stand in for the stores.
        for scheme in ["s3a", "s3"]:
            self.set_for_this_test(
                {
                    f"fs.{scheme}.impl": "org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme",
                    f"fs.viewfs.overload.scheme.target.{scheme}.impl": "org.apache.hadoop.fs.LocalFileSystem",
                    "fs.viewfs.mounttable.bucket.link./in": Path("in").absolute().as_uri(),
                }
            )
            self.assertEqual(job.free_output(SparkSession.active(), "s3://bucket/in/new"), f"{scheme}://bucket/in/new")
            self.assertEqual(job.free_output(SparkSession.active(), "s3n://bucket/in/new"), "s3a://bucket/in/new")
        self.assertEqual(run_job("-o", "s3a://bucket/in/logs", "missing"), (2, "domscan: s3a://bucket/in/logs exists; name a new folder with -o\n"))

    def test_a_missing_s3_connector_is_named(self) -> None:
        self.set_for_this_test({"fs.s3a.impl": "absent.S3AFileSystem", "fs.s3a.impl.disable.cache": "true"})  # even if this Spark has one
        status, said = run_job("-o", "s3a://bucket/out", "in")
        self.assertEqual(status, 2)
        self.assertRegex(said, r"\Adomscan: Spark cannot write to s3a://bucket/out: .*add the hadoop-aws package")

    def test_a_failed_write_shows_its_cause_without_a_java_stack(self) -> None:
        status, said = run_job("-o", "in/empty/out", "in/logs/log.1")
        self.assertEqual(status, 2)
        self.assertIn("Parent path is not a directory", said)
        self.assertNotIn("\tat ", said)

    def test_links_are_counted(self) -> None:
        Path("in/logs/link").symlink_to("log.1")
        self.addCleanup(os.remove, "in/logs/link")
        self.assertEqual(run_job("in/logs"), (0, "domscan: warning: passed over 1 link, starting with in/logs/link; --follow reads links\n"))

    def test_bad_usage_is_named(self) -> None:
        for args, want in [
            (["--redact", "in"], "--redact cannot be distributed"),
            (["-l", "in"], "--list cannot be distributed"),
            (["--gitignore", "file:///in"], "cannot be applied to a URL"),
            ([], "name the paths"),
            (["-"], "standard input cannot be distributed"),
            (["in", "--update-baseline"], "--update-baseline cannot be distributed"),
            (["--find", "all", "in"], '"all" is not one of'),
            (["--all", "--top", "3", "in"], "choose one"),
            (["missing"], "missing"),
            (["-o", "nothing://a/b", "in"], 'Spark cannot write to nothing://a/b: No FileSystem for scheme "nothing"'),
            (["-o", f"nothing://{KEY}:{SECRET}@a/b", "in"], "the URL of -o cannot hold a secret or options"),
            (["-o", "nothing://a/b?token=sesame", "in"], "the URL of -o cannot hold a secret or options"),
        ]:
            status, said = run_job(*args)
            self.assertEqual(status, 2)
            self.assertIn(want, said)


class BySparkSubmit(TableTest):
    def test_the_table_is_the_same_after_a_task_failed_once(self) -> None:
        # The first run of a range is killed, with its rows printed.
        mark = Path("failed").absolute()
        flaky = write_script("flaky", f'case "$*" in *--range*) mkdir "{mark}" 2>&- && "{DOMSCAN}" "$@" && kill -9 $$;; esac\nexec "{DOMSCAN}" "$@"')
        args = ["--count", "--columns=+last_source,last_row", "in"]
        status, said = submit({}, f"--domscan={flaky}", *args)
        self.assertEqual(status, 0, said)
        self.assertIn("the scan ended with status -9", said)
        self.assert_same(read_parquet(), one_machine(*args))

    def test_an_executor_without_pyarrow_is_status_2(self) -> None:
        os.mkdir("shadow")
        Path("shadow/pyarrow.py").write_text("""raise ModuleNotFoundError("No module named 'pyarrow'")""")
        python = write_script("bare-python", f'PYTHONPATH="{os.path.abspath("shadow")}:$PYTHONPATH" exec "{sys.executable}" "$@"')
        status, said = submit({"spark.master": "local[1]", "spark.pyspark.python": python, "spark.pyspark.driver.python": sys.executable}, "in/logs")
        self.assertEqual(status, 2, said)
        self.assertRegex(said, r"(?m)^domscan: an executor's Python lacks pyarrow; install it")

    def test_an_executor_whose_python_cannot_start_is_status_2(self) -> None:
        python = write_script("old-python", f"""exec "{sys.executable}" -c 'raise TypeError("too old")'""")
        status, said = submit({"spark.master": "local[1]", "spark.pyspark.python": python, "spark.pyspark.driver.python": sys.executable}, "in/logs")
        self.assertEqual(status, 2, said)
        self.assertRegex(said, r"(?m)^domscan: an executor's Python cannot start Spark's worker \(TypeError: too old\); set PYSPARK_PYTHON")


if __name__ == "__main__":
    unittest.main()
