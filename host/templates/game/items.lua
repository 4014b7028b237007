local Salve = shiver.behaviour("salve")

function Salve:on_use(cx, usage)
  cx:heal(usage.user, 12)
  cx:remove_status(usage.user, "core:poisoned")
end

local Crown = shiver.behaviour("crown")
Crown.TOPICS = { "item_moved" }

function Crown:on_event(cx)
  if cx:own_actor() == shiver.ActorId.PLAYER then
    cx:win("The crown is yours.")
  end
end
