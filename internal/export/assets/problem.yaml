name: "<% .Title %>"
source: "After Baekjoon Online Judge problem <% .Problem.ID %>; statement and tests by refute"
validation: default
limits:
  memory: <% .Problem.MemoryMB %>
