// WebAssembly 2.0 cannot jump out of a call, and `lua.c` sees to it that Lua never tries.
