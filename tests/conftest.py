import os
import signal
import sys

from hypothesis import HealthCheck, settings

# A background job inherits Ctrl-C as ignored, and nohup does that to hang-ups. Tests that send
# them would wait for ever. A handler, unlike ignoring, isn't passed on to a new program.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

# Windows has no sandbox, and the programs that the tests and the docs grade are our own.
if sys.platform == "win32":
    os.environ.setdefault("FRITILLUS_SANDBOX", "off")

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
