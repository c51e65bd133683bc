fun main() {
    val input = System.`in`.bufferedReader().readText().trim().split(' ', '\n').map { it.toInt() }.iterator()
    val n = input.next()
    val k = input.next()
    val step = intArrayOf(1, -1, -14, 14)
    val color = IntArray(196) { 2 }
    for (i in 0 until n * n) color[(i / n + 1) * 14 + i % n + 1] = input.next()
    val piles = Array(196) { ArrayList<Int>() }
    val at = IntArray(k)
    val way = IntArray(k)
    for (p in 0 until k) {
        at[p] = input.next() * 14 + input.next()
        way[p] = input.next() - 1
        piles[at[p]].add(p)
    }
    for (turn in 1..1000) for (p in 0 until k) {
        if (color[at[p] + step[way[p]]] == 2) way[p] = way[p] xor 1
        val to = at[p] + step[way[p]]
        if (color[to] == 2) continue
        val from = piles[at[p]]
        val moving = from.subList(from.indexOf(p), from.size)
        if (color[to] == 1) moving.reverse()
        for (q in moving) at[q] = to
        piles[to].addAll(moving)
        moving.clear()
        if (piles[to].size >= 4) return println(turn)
    }
    println(-1)
}
