-- For wrk: POSTs each line of a file ("path body") in turn, then prints the totals.
local calls, at = {}, 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, body = line:match("(%S+) (.*)")
    calls[#calls + 1] = wrk.format("POST", path, { ["Content-Type"] = "application/json" }, body)
  end
end

function request()
  at = at % #calls + 1
  return calls[at]
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(string.format("%d %d %d %d", summary.requests, summary.duration, latency:percentile(99), failed))
end
