-- Each thread is one sender with one connection. See wrk.ts for the arguments.
local threads = {}

function setup(thread)
  table.insert(threads, thread)
  thread:set("sender", #threads)
end

function init(args)
  receipt, head, bodies = args[1], args[2 * sender], io.open(args[2 * sender + 1])
  acknowledged, refused, exhausted = 0, 0, 0
end

function request()
  local body = bodies:read()
  if not body then
    exhausted, body = 1, ""
  end
  return head .. "content-length: " .. #body .. "\r\n\r\n" .. body
end

function response(status, _, body)
  if status < 300 and body:find(receipt, 1, true) then
    acknowledged = acknowledged + 1
  else
    refused = refused + 1
  end
end

function done(summary, latency)
  local function total(name)
    local sum = 0
    for _, thread in ipairs(threads) do sum = sum + thread:get(name) end
    return sum
  end
  print(string.format('{"acknowledged":%d,"refused":%d,"exhausted":%d,"seconds":%f,"p99":%f}',
    total("acknowledged"), total("refused"), total("exhausted"), summary.duration / 1e6, latency:percentile(99) / 1e3))
end
