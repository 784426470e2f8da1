"""Run a port once, so that nothing it does can hang us or fill our memory."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import IO, NamedTuple

MAX_OUTPUT = 2_000_000  # bytes; full replies take about a hundredth of that
ERROR_TAIL = 2000  # bytes
GRACE = 2.0  # seconds for the last output to arrive, once the port has ended


class Transcript(NamedTuple):
    output: str
    error_tail: str
    trouble: str  # how the run went wrong, if it did


def run_port(command: Sequence[str], requests: str, timeout: float) -> Transcript:
    """Raise OSError if the command cannot start."""
    pipe = subprocess.PIPE
    port = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
    )
    output, errors = bytearray(), bytearray()

    def write(stream: IO[bytes]) -> None:
        unsent = requests.encode("ascii")
        with suppress(OSError), stream:  # a port that stops reading shows in its replies
            while unsent:
                unsent = unsent[stream.write(unsent) :]

    def read_output(stream: IO[bytes]) -> None:
        with stream:
            while chunk := stream.read(65536):
                output.extend(chunk)
                if len(output) > MAX_OUTPUT:
                    return _kill(port)

    def read_errors(stream: IO[bytes]) -> None:
        with stream:
            while chunk := stream.read(65536):
                errors[:] = (errors + chunk)[-ERROR_TAIL:]

    jobs = (write, port.stdin), (read_output, port.stdout), (read_errors, port.stderr)
    threads = [Thread(target=job, args=[stream], daemon=True) for job, stream in jobs]
    trouble = ""
    try:
        for thread in threads:
            thread.start()
        if status := port.wait(timeout):
            how = (
                f"was ended by signal {-status}"
                if status < 0
                else f"exited with status {status}"
            )
            trouble = f"The port crashed: it {how}."
        deadline = time.monotonic() + GRACE
        for thread in threads[1:]:
            thread.join(max(0, deadline - time.monotonic()))
    except subprocess.TimeoutExpired:
        trouble = (
            f"The port timed out after {timeout:g} seconds. It must read to the end of its "
            "input and then exit. If it is only slow, raise --timeout."
        )
    finally:
        _kill(port)
        port.wait()
    if len(output) > MAX_OUTPUT:
        trouble = f"The port flooded its output, past the limit of {MAX_OUTPUT:,} bytes."
    return Transcript(
        output.decode("utf-8-sig", "replace"), errors.decode(errors="replace"), trouble
    )


def _kill(port: subprocess.Popen[bytes]) -> None:
    """End the port and whatever it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            port.kill()
        else:
            os.killpg(port.pid, signal.SIGKILL)
