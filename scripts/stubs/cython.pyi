# For mypy: the part of Cython that the kernel uses. Cython's own hints reject its array syntax.

import builtins
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_Decorated = TypeVar("_Decorated")

bint: TypeAlias = bool
longlong: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
Py_UCS4: TypeAlias = str
void: TypeAlias = None

# These also make array types, as in `uint[32]`.
double: Any
int: Any
uchar: Any
uint: Any
ulonglong: Any

p_uchar: TypeAlias = bytearray
p_const_uchar: TypeAlias = bytes
p_uint: TypeAlias = list[builtins.int]
p_ulonglong: TypeAlias = list[builtins.int]

class _Scope:
    def __call__(self, function: _Decorated) -> _Decorated: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *error: object) -> None: ...

compiled: bool
gil: _Scope
nogil: _Scope

def cclass(cls: _Decorated) -> _Decorated: ...
def cfunc(function: _Decorated) -> _Decorated: ...
def final(cls: _Decorated) -> _Decorated: ...
def inline(function: _Decorated) -> _Decorated: ...
def exceptval(value: object = ..., *, check: bool) -> Callable[[_Decorated], _Decorated]: ...
def address(first_item: object) -> Any: ...
def cast(c_type: object, value: object) -> Any: ...
def declare(c_type: object, value: object = ..., *, visibility: str = ...) -> Any: ...
