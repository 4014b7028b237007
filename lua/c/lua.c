// Lua as one translation unit, set up for the sandbox. Lua's own files come from the crate `lua-src`.

#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c

#include <stdio.h>
#include <time.h>

#include "luaconf.h"

// `src/ffi.rs` has the same number.
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 20000
#define LUAI_MAXCCALLS 120
// An error names its script by the whole path.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256

// An error is never caught. It ends the hook, which is then a fault.
struct lua_State;
static _Noreturn void end_with_error(struct lua_State *state);
#define LUAI_THROW(state, handler) end_with_error(state)
#define LUAI_TRY(state, handler, body) {body}
#define luai_jmpbuf int

// Nothing may differ from one run to the next.
#define luai_makeseed(state) 0U
#define l_randomizePivot() 0U
#define time(result) 0
#undef lua_pointer2str
#define lua_pointer2str(buffer, size, pointer) snprintf(buffer, size, "?")

// There are no signals and no files. The functions that would need them are taken from scripts.
#define l_signalT int
#define lua_writestring(text, length) (void)0
#define lua_writeline() (void)0
#define lua_writestringerror(format, text) (void)0
#define fopen(name, mode) NULL
#define freopen(name, mode, file) NULL
#define fread(buffer, size, count, file) 0
#define fclose(file) (void)0
#undef getc
#define getc(file) EOF
#undef feof
#define feof(file) 1
#undef ferror
#define ferror(file) 1
#undef stdin
#define stdin NULL

// A `switch` is the only table of jumps that WebAssembly has.
#define LUA_USE_JUMPTABLE 0

// NOLINTBEGIN(bugprone-suspicious-include)
#include "lapi.c"
#include "lauxlib.c"
#include "lbaselib.c"
#include "lcode.c"
#include "lctype.c"
#include "ldebug.c"
#include "ldo.c"
#include "ldump.c"
#include "lfunc.c"
#include "lgc.c"
#include "llex.c"
#include "lmathlib.c"
#include "lmem.c"
#include "lobject.c"
#include "lopcodes.c"
#include "lparser.c"
#include "lstate.c"
#include "lstring.c"
#include "lstrlib.c"
#include "ltable.c"
#include "ltablib.c"
#include "ltm.c"
#include "lundump.c"
#include "lutf8lib.c"
#include "lvm.c"
#include "lzio.c"
// NOLINTEND(bugprone-suspicious-include)

// `src/failure.rs` defines this. The error is on top of Lua's stack.
_Noreturn void shiver_lua_error(int is_stack_overflow);

static void end_with_error(lua_State *state) {
    shiver_lua_error(stacksize(state) > LUAI_MAXSTACK || getCcalls(state) >= LUAI_MAXCCALLS);
}

// Lua throws only if it has a handler. Otherwise it unwinds first, which would lose the traceback.
lua_State *shiver_lua_new_state(lua_Alloc allocate) {
    static struct lua_longjmp handler;
    lua_State *state = lua_newstate(allocate, NULL);
    state->errorJmp = &handler;
    return state;
}

// The C library's `snprintf` and `strtod` can print a complaint, which would make the module import these.
// Nothing that Lua asks of them leads there.
int __imported_wasi_snapshot_preview1_fd_close(int file) { __builtin_trap(); }
int __imported_wasi_snapshot_preview1_fd_seek(int file, long long offset, int from, int result) { __builtin_trap(); }
int __imported_wasi_snapshot_preview1_fd_write(int file, int buffers, int count, int result) { __builtin_trap(); }
