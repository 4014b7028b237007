-- Short questions about the player, which nearly every other file asks.

local player = { ID = shiver.ActorId.PLAYER }

---@param cx shiver.Context
---@return shiver.Actor
function player.actor(cx)
  return cx:omniscient():player()
end

---@param cx shiver.Context
---@param name string
---@return integer
function player.stat(cx, name)
  return cx:stat(player.ID, name) or 0
end

---@param cx shiver.Context
---@param status string
---@return boolean
function player.is(cx, status)
  return player.actor(cx):has_status(status)
end

---@param cx shiver.Context
---@return shiver.Item[]
function player.pack(cx)
  return cx:omniscient():inventory(player.ID)
end

---The first item or stack of `kind` in the pack.
---@param cx shiver.Context
---@param kind string
---@return shiver.Item?
function player.find(cx, kind)
  for _, item in ipairs(player.pack(cx)) do
    if item.kind:is(kind) then
      return item
    end
  end
end

---@param cx shiver.Context
---@param kind string
---@return integer
function player.count(cx, kind)
  local stack = player.find(cx, kind)
  return stack and stack:count() or 0
end

return player
