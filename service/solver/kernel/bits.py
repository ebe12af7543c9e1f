"""What `bits.pxd` is to the compiled kernel, for the interpreted one."""

popcount = int.bit_count
