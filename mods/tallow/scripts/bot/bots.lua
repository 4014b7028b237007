-- Three bots that measure the game's balance. They differ only in when they want their candle lit.

local below = require("bot.below")
local errands = require("bot.errands")
local lighting = require("bot.lighting")

---@param name string
---@param wants_light fun(turn: shiver.Turn): boolean
local function make_bot(name, wants_light)
  local Bot = shiver.bot(name)
  local buys_candles = wants_light ~= lighting.never

  function Bot:on_bot_turn(turn)
    if not turn:level().is_dark then
      return errands.act(turn, buys_candles)
    end
    return below.act(turn, wants_light(turn))
  end

  function Bot:on_bot_choice(cx, encounter, options)
    return errands.choose(cx, encounter, options, buys_candles)
  end
end

make_bot("prowler", lighting.when_wise)
make_bot("always_lit", lighting.always)
make_bot("never_lit", lighting.never)
