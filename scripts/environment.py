"""What the scripts share: getting uv, and with it the project's virtual environment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
BIN = "Scripts" if os.name == "nt" else "bin"
UV_RELEASES = "uv>=0.13,<0.14"


def _working_uv():
    """Ours first. One on the PATH may be a version manager's stub with nothing behind it."""
    for folder in (TOOLS / "bin", TOOLS / "Scripts", None):
        found = shutil.which("uv", path=folder)
        if found and subprocess.run([found, "--version"], capture_output=True).returncode == 0:
            return found
    return None


def _fetch_uv():
    print("Fetching uv into .tools/ ...", file=sys.stderr)
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", UV_RELEASES]
    if subprocess.run([sys.executable, "-m", "pip", "--version"], capture_output=True).returncode == 0:
        subprocess.run([sys.executable, *pip, "--upgrade", "--target", TOOLS])
    elif subprocess.run([sys.executable, "-m", "venv", TOOLS]).returncode == 0:
        subprocess.run([TOOLS / BIN / "python", *pip])
    return _working_uv() or sys.exit(
        "Could not fetch uv. Check the connection, and that this Python has pip or venv "
        "(on Debian and Ubuntu, `apt-get install python3-venv`)."
    )


def prepare(*sync_options):
    """Bring `.venv` in line with `uv.lock`, and return the path of uv."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what meets an older Python)
        sys.exit(f"Waytable needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    uv = _working_uv() or _fetch_uv()
    python = [] if VENV.exists() else ["--python", sys.executable]
    # `--frozen` leaves the lock file alone, whatever package index this machine is set to.
    sync = [uv, "sync", "--frozen", "--quiet", *python, *sync_options]
    if subprocess.run(sync, cwd=ROOT, env={**activated(), "UV_PROJECT_ENVIRONMENT": str(VENV)}).returncode:
        sys.exit("Could not install the dependencies.")
    return uv


def activated():
    path = os.pathsep.join([str(VENV / BIN), os.environ.get("PATH", os.defpath)])
    return {**os.environ, "VIRTUAL_ENV": str(VENV), "PATH": path}


def tool(name):
    return str(VENV / BIN / name)


def become(command, env):
    """Hand the process over, so that Ctrl+C and `kill` reach the program itself. Windows cannot."""
    if os.name != "nt":
        os.execve(command[0], command, env)
    try:
        sys.exit(subprocess.run(command, env=env).returncode)
    except KeyboardInterrupt:
        sys.exit(130)


def run_module(name, sync_option="--inexact"):
    """As `python -m` would in the checkout, with the script's own arguments."""
    prepare(sync_option)
    os.chdir(ROOT)
    become([tool("python"), "-m", name, *sys.argv[1:]], activated())
