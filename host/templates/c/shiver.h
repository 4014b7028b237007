/* Shiver's ABI 1 in C, with no library. The manual's abi.md gives every type on the wire. */

#ifndef SHIVER_H
#define SHIVER_H

#include <stdint.h>

#define SHIVER_IMPORT(name) __attribute__((import_module("shiver"), import_name(#name)))
#define SHIVER_EXPORT(name) __attribute__((export_name(#name)))

SHIVER_IMPORT(query) uint32_t shiver_query(const uint8_t *question, uint32_t length);
SHIVER_IMPORT(answer) void shiver_answer(uint8_t *into);
SHIVER_IMPORT(log) void shiver_log(const char *text, uint32_t length);
SHIVER_IMPORT(panic) void shiver_panic(const char *text, uint32_t length);

/* The exports that every module has. Use it once. A view is written past all other memory. */
#define SHIVER_MODULE()                                                                  \
    extern uint8_t shiver_heap __asm__("__heap_base");                                   \
    SHIVER_EXPORT(shiver_abi) int32_t shiver_abi(void) { return 1; }                     \
    SHIVER_EXPORT(shiver_buffer) uint8_t *shiver_buffer(uint32_t length) {               \
        uintptr_t pages = ((uintptr_t)&shiver_heap + length) / 65536 + 1;                \
        if (pages > __builtin_wasm_memory_size(0)) {                                     \
            __builtin_wasm_memory_grow(0, pages - __builtin_wasm_memory_size(0));        \
        }                                                                                \
        return &shiver_heap;                                                             \
    }

/* Begins a hook. It returns `shiver_send` of its reply, or 0 for none. */
#define SHIVER_HOOK(name) SHIVER_EXPORT(name) uint64_t name(const uint8_t *view, uint32_t length)

/* Tags of Action, and of Stance. */
enum { SHIVER_WAIT = 1, SHIVER_MOVE = 2, SHIVER_ATTACK = 3 };
enum { SHIVER_ALLY = 1, SHIVER_NEUTRAL = 2, SHIVER_ENEMY = 3 };

/* Reading. Past the end everything reads as 0, which is how a missing field takes its default. */

typedef struct {
    const uint8_t *at, *end;
} shiver_reader;

static inline uint8_t shiver_byte(shiver_reader *in) { return in->at < in->end ? *in->at++ : 0; }

/* Reads an unsigned number. One below 251 is a single byte. Otherwise the first byte, 251, 252 or
   253, says that 2, 4 or 8 bytes follow, lowest first. */
static inline uint64_t shiver_number(shiver_reader *in) {
    uint64_t first = shiver_byte(in);
    uint64_t number = 0;
    if (first < 251) {
        return first;
    }
    for (int n = 0; n < 2 << (first - 251) && n < 8; n++) {
        number |= (uint64_t)shiver_byte(in) << 8 * n;
    }
    return number;
}

/* Reads a signed number. The numbers 0, -1, 1, -2, ... travel as 0, 1, 2, 3, ... */
static inline int32_t shiver_signed(shiver_reader *in) {
    uint32_t number = (uint32_t)shiver_number(in);
    return (int32_t)(number >> 1) ^ -(int32_t)(number & 1);
}

/* Steps over a record, a choice, a string or bytes, and returns a reader of the inside. */
static inline shiver_reader shiver_frame(shiver_reader *in) {
    uint64_t length = shiver_number(in);
    uint64_t left = (uint64_t)(in->end - in->at);
    shiver_reader inside = {in->at, in->at + (length < left ? length : left)};
    in->at = inside.end;
    return inside;
}

typedef struct {
    shiver_reader part, memory, occasion;
    uint32_t turn, next_id;
    uint64_t dice;
} shiver_view;

/* Reads the view that a hook is given. */
static inline shiver_view shiver_open_view(const uint8_t *bytes, uint32_t length) {
    shiver_reader all = {bytes, bytes + length};
    shiver_reader in = shiver_frame(&all);
    shiver_view view;
    view.part = shiver_frame(&in);
    view.turn = (uint32_t)shiver_number(&in);
    view.dice = shiver_number(&in);
    view.next_id = (uint32_t)shiver_number(&in);
    view.memory = shiver_frame(&in);
    view.occasion = shiver_frame(&in);
    return view;
}

typedef struct {
    int32_t x, y;
} shiver_pos;

typedef struct {
    uint32_t id, stance;
    shiver_reader kind;
    shiver_pos pos;
    int32_t hp, max_hp;
} shiver_actor;

/* Reads the first fields of an actor, and steps over the rest. */
static inline shiver_actor shiver_take_actor(shiver_reader *from) {
    shiver_reader in = shiver_frame(from);
    shiver_actor actor;
    actor.id = (uint32_t)shiver_number(&in);
    actor.kind = shiver_frame(&in);
    actor.pos.x = shiver_signed(&in);
    actor.pos.y = shiver_signed(&in);
    actor.hp = shiver_signed(&in);
    actor.max_hp = shiver_signed(&in);
    shiver_reader stance = shiver_frame(&in);
    actor.stance = (uint32_t)shiver_number(&stance);
    return actor;
}

/* Writing, into a buffer of the caller's that is large enough. */

typedef struct {
    uint8_t *start, *at;
} shiver_writer;

/* Writes an unsigned number, in the form that `shiver_number` reads. */
static inline void shiver_put(shiver_writer *out, uint32_t number) {
    int wide = number < 251 ? 0 : number < 65536 ? 2 : 4;
    *out->at++ = (uint8_t)(wide ? 250 + wide / 2 : number);
    for (int n = 0; n < wide; n++) {
        *out->at++ = (uint8_t)(number >> 8 * n);
    }
}

static inline void shiver_put_signed(shiver_writer *out, int32_t number) {
    shiver_put(out, (uint32_t)number << 1 ^ (uint32_t)(number >> 31));
}

/* Starts a frame, which `shiver_close` ends. Its length always takes the five-byte form. */
static inline uint8_t *shiver_open(shiver_writer *out) {
    *out->at = 252;
    return out->at += 5;
}

static inline void shiver_close(shiver_writer *out, uint8_t *inside) {
    for (int n = 0; n < 4; n++) {
        inside[n - 4] = (uint8_t)((out->at - inside) >> 8 * n);
    }
}

/* Packs the address and the length of what was written, for a hook to return. */
static inline uint64_t shiver_send(shiver_writer out) {
    return (uint64_t)(uintptr_t)out.start << 32 | (uint32_t)(out.at - out.start);
}

/* The reply that takes an action with one number: a direction to move in, or an actor to attack. */
static inline uint64_t shiver_act(uint32_t action, uint32_t argument) {
    static uint8_t bytes[32];
    shiver_writer out = {bytes, bytes};
    uint8_t *reply = shiver_open(&out);
    shiver_put(&out, 1); /* There is a choice. */
    uint8_t *choice = shiver_open(&out);
    shiver_put(&out, 1); /* It is an action. */
    uint8_t *inner = shiver_open(&out);
    shiver_put(&out, action);
    shiver_put(&out, argument);
    shiver_close(&out, inner);
    shiver_close(&out, choice);
    shiver_close(&out, reply);
    return shiver_send(out);
}

/* The reply that takes the host's next step towards `goal`, or waits if there is none. */
static inline uint64_t shiver_step_toward(shiver_pos goal) {
    uint8_t bytes[64];
    shiver_writer out = {bytes, bytes};
    uint8_t *query = shiver_open(&out);
    shiver_put(&out, 14); /* Query::Step */
    shiver_put_signed(&out, goal.x);
    shiver_put_signed(&out, goal.y);
    shiver_close(&out, query);
    uint32_t length = shiver_query(bytes, (uint32_t)(out.at - bytes));
    if (length > sizeof bytes) {
        return 0;
    }
    shiver_answer(bytes);
    shiver_reader all = {bytes, bytes + length};
    shiver_reader answer = shiver_frame(&all);
    shiver_number(&answer); /* Answer::Action, or Answer::Nothing with no more after it. */
    shiver_reader action = shiver_frame(&answer);
    if (shiver_number(&action) != SHIVER_MOVE) {
        return 0;
    }
    return shiver_act(SHIVER_MOVE, shiver_byte(&action));
}

#endif
