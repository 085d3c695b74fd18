"""The script that draws charts. vl-convert makes it in about two seconds, so it is made once and kept."""

from contextlib import suppress
from importlib.metadata import version

from gambeson.errors import InputError
from gambeson.inputs.files import home, write_file


def edition() -> str:
    return version("vl-convert-python")


def chart_script() -> bytes:
    path = home("data") / f"charts-{edition()}.js"
    with suppress(OSError):
        return path.read_bytes()
    import vl_convert

    script = vl_convert.javascript_bundle().encode()  # type: ignore[call-arg]
    with suppress(OSError, InputError):  # without a place to keep it, it is made at each start
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file("charts", path, script)
    return script
