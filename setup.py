"""Compiles the kernel. Without a C compiler the build goes on, and the kernel is interpreted."""

from Cython.Build import cythonize
from setuptools import setup

kernel = cythonize(
    "service/solver/kernel/[!_]*.py",
    build_dir="build/cython",
    compiler_directives={
        "boundscheck": False,
        "cdivision": True,
        "initializedcheck": False,
        "wraparound": False,
    },
)
for extension in kernel:
    extension.optional = True

setup(ext_modules=kernel, options={"build_ext": {"parallel": len(kernel)}})
