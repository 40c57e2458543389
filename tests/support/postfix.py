"""A throw-away Postfix on loopback, whose only way to deliver is the pipe that it is given."""

import os
import shutil
import signal
import smtplib
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.support.needs import need, need_program
from tests.support.servers import Server
from tests.support.site import ROOT

MAIN = """\
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/state
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = mx.example.org
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
smtpd_peername_lookup = no
smtpd_relay_restrictions = reject_unauth_destination
mydestination =
alias_maps =
default_transport = error:turned off
relay_transport = error:turned off
local_transport = error:turned off
virtual_transport = error:turned off
"""
# No `smtp`, `lmtp`, `local` or `virtual`.
MASTER = """\
127.0.0.1:{port} inet n - n - - smtpd
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n - 0 flush
error unix - - n - - error
retry unix - - n - - error
proxymap unix - - n - - proxymap
anvil unix - - n - 1 anvil
showq unix n - n - - showq
postlog unix-dgram n - n - 1 postlogd
"""


class Postfix(Server):
    stop_signal = signal.SIGTERM  # The master then ends its children.

    def __init__(self):
        self.program = need_program("postfix")
        need(os.geteuid() == 0, "root, as whom alone Postfix starts")
        super().__init__()
        self.path = Path(self.folder)
        self.path.chmod(0o755)
        self.config = self.path / "config"

    def configure(self, *, main, master):
        self.config.mkdir()
        (self.path / "queue").mkdir()
        (self.config / "main.cf").write_text(MAIN.format(folder=self.folder) + main)
        (self.config / "master.cf").write_text(MASTER.format(port=self.port) + master)
        for file in self.config.iterdir():
            os.utime(file, (0, 0))  # Postfix waits for a file that is new.
        self._run("postfix", "check")  # It makes the queue's folders.

    def command(self):
        daemons = self._run("postconf", "-h", "daemon_directory").strip()
        return [f"{daemons}/master", "-c", self.config]

    def send(self, raw, *, sender, to):
        with smtplib.SMTP("127.0.0.1", self.port, "client.example.org", timeout=60) as client:
            client.sendmail(sender, [to], raw.replace(b"\n", b"\r\n"))

    def try_again(self):
        self._run("postqueue", "-f")

    @property
    def log(self):
        return (self.path / "log").read_text()

    def install_turnpost(self):
        """A `turnpost` command for a user who may not enter the folders that the tests run from."""
        unused = shutil.ignore_patterns("site-packages", "test", "include", "*.a", "*.opt-?.pyc")
        home = self._within_reach(Path(sys.base_prefix), "python", ignore=unused)
        python = home / "bin" / "python{}.{}".format(*sys.version_info)
        source = self._within_reach(ROOT, "source", ignore=shutil.ignore_patterns(".*", "data"))
        libraries = self._within_reach(Path(sysconfig.get_path("purelib")), "libraries")
        script = self.path / "turnpost"
        script.write_text(
            f'#!/bin/sh\nexport LD_LIBRARY_PATH="{home}/lib" PYTHONPATH="{libraries}"\n'
            f'exec "{python}" "{source}/manage.py" "$@"\n'
        )
        script.chmod(0o755)
        return script

    def _within_reach(self, folder, name, **how):
        if _is_open_to_all(folder):
            return folder
        copy = shutil.copytree(folder, self.path / name, copy_function=_link_or_copy, **how)
        copy.chmod(0o755)
        return copy

    def _run(self, program, *arguments):
        command = [need_program(program), "-c", self.config, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout


def _is_open_to_all(path):
    return all(each.stat().st_mode & 0o001 for each in (path, *path.parents))


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
