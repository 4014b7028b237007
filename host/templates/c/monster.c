/* A monster in C. It attacks the nearest enemy in sight, or walks towards it. */

#include "shiver.h"

SHIVER_MODULE()

SHIVER_HOOK(on_monster_turn) {
    shiver_reader occasion = shiver_open_view(view, length).occasion;
    shiver_number(&occasion); /* Skips the tag, which is always MonsterTurn in this hook. */
    shiver_reader perception = shiver_frame(&occasion);
    shiver_actor me = shiver_take_actor(&perception);

    /* The actors in sight come nearest first. */
    for (uint64_t left = shiver_number(&perception); left > 0; left--) {
        shiver_actor other = shiver_take_actor(&perception);
        if (other.stance == SHIVER_ENEMY) {
            int32_t dx = other.pos.x - me.pos.x;
            int32_t dy = other.pos.y - me.pos.y;
            if (dx * dx + dy * dy <= 2) { /* The enemy is in the next cell. */
                return shiver_act(SHIVER_ATTACK, other.id);
            }
            return shiver_step_toward(other.pos);
        }
    }
    return 0; /* With no reply, the monster waits. */
}
