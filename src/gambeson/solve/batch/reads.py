"""Stand-ins that tell what a step reads, so that its result can serve every target that agrees in that."""

from typing import NoReturn


class Unreadable(Exception):
    """The step did more with a stand-in than can be followed, and needs the real thing."""


class _Opaque:
    __slots__ = ()

    def _refuse(self, *_: object) -> NoReturn:
        raise Unreadable

    __getattr__ = __getitem__ = __iter__ = __len__ = __bool__ = __hash__ = __eq__ = __repr__ = _refuse
    __class__ = property(_refuse)  # type: ignore[assignment]


SEALED = _Opaque()  # in place of a target's boxes: it can only be passed along


class Watched(_Opaque):
    """In place of a target: it gives its fields one by one, and keeps their names."""

    __slots__ = ("_read", "_target")

    def __init__(self, target: tuple[object, ...], read: set[str]) -> None:
        self._target, self._read = target, read

    def __getattr__(self, name: str) -> object:  # type: ignore[override]
        if name not in self._target._fields:  # type: ignore[attr-defined]
            raise Unreadable
        self._read.add(name)
        return getattr(self._target, name)
