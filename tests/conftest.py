import os
import tempfile

from hypothesis import HealthCheck, settings

# No test may read the user's own gear or touch their fights.
_home = tempfile.TemporaryDirectory()
os.environ["GAMBESON_HOME"] = _home.name

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
