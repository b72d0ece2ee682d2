"""While the engine works: warnings, progress, other threads and Ctrl-C."""

import signal
import subprocess
import sys
import threading
import time

import pytest

import chronoreg


def test_notices_are_warnings_at_the_users_line(data):
    with pytest.warns(chronoreg.ChronoregWarning) as caught:
        net = chronoreg.infer(
            data.expression, samples=data.samples[1:], regulators=[*data.regulators, "nobody"]
        )
    assert [str(warning.message) for warning in caught] == net.notices
    assert {warning.filename for warning in caught} == {__file__}
    [absent] = [warning for warning in caught if "nobody" in str(warning.message)]
    [unlisted] = [warning for warning in caught if "does not list" in str(warning.message)]
    assert (absent.category, unlisted.category) == (chronoreg.ChronoregWarning, chronoreg.ChronoregNote)


class Terminal:
    """Presses Ctrl-C, from another thread, once progress is shown."""

    def __init__(self, is_terminal):
        self.text, self.isatty, self.shown = "", lambda: is_terminal, threading.Event()
        threading.Thread(target=self.interrupt, daemon=True).start()

    def write(self, text):
        self.text += text
        if "%" in text:
            self.shown.set()

    def flush(self):
        pass

    def interrupt(self):
        self.shown.wait()
        signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("place", ["terminal", "notebook"])
def test_progress_shows_and_ctrl_c_stops_the_work(slow, monkeypatch, place):
    terminal = Terminal(place == "terminal")
    monkeypatch.setattr(sys, "stderr", terminal)
    if place == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", object())
    with pytest.raises(KeyboardInterrupt):
        chronoreg.infer(**slow, threads=1)
    assert "Fitting" in terminal.text
    assert terminal.text.endswith(" \r")
    # The abandoned fit would run for much longer than this waits.
    for _ in range(10):
        before = time.process_time()
        time.sleep(0.3)
        if time.process_time() - before < 0.02:
            return
    pytest.fail("the fit goes on")


def test_other_threads_run_while_the_engine_works(data):
    # With switching turned off, the other thread runs only when this one gives the interpreter up.
    given = chronoreg._infer._input(data.expression, {"samples": data.samples, "regulators": data.regulators})
    with chronoreg._executor.executing() as executor:
        problem = chronoreg._engine.Problem(chronoreg._workflow.request(*given), executor)
        ticks, done, interval = [], threading.Event(), sys.getswitchinterval()

        def tick():
            while not done.wait(0.001):
                ticks.append(None)

        sys.setswitchinterval(1000)
        threading.Thread(target=tick).start()
        try:
            before = len(ticks)
            problem.fit(executor)
            assert len(ticks) > before + 3
        finally:
            done.set()
            sys.setswitchinterval(interval)


def test_a_log_gets_no_progress_and_needs_no_extra():
    script = """
import sys
sys.modules.update(dict.fromkeys(["anndata", "dask", "distributed", "matplotlib", "networkx", "scipy"]))
import chronoreg.__main__
assert "pandas" not in sys.modules
data = chronoreg.generate(genes=300)
net = chronoreg.infer(data.expression, samples=data.samples, regulators=data.regulators, threads=1)
print(len(net.genes))
"""
    done = subprocess.run([sys.executable, "-Wignore", "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("300\n", "")
