use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, k) = (next(), next());
    let ahead = |cell: usize, way: usize| [cell + 1, cell - 1, cell - 14, cell + 14][way];
    let (mut color, mut piles) = ([2; 196], vec![Vec::new(); 196]);
    for i in 0..n * n {
        color[(i / n + 1) * 14 + i % n + 1] = next();
    }
    let (mut at, mut way) = ([0; 10], [0; 10]);
    for p in 0..k {
        at[p] = next() * 14 + next();
        way[p] = next() - 1;
        piles[at[p]].push(p);
    }
    for turn in 1..=1000 {
        for p in 0..k {
            if color[ahead(at[p], way[p])] == 2 {
                way[p] ^= 1;
            }
            let to = ahead(at[p], way[p]);
            if color[to] == 2 {
                continue;
            }
            let level = piles[at[p]].iter().position(|&q| q == p).unwrap();
            let mut moving = piles[at[p]].split_off(level);
            if color[to] == 1 {
                moving.reverse();
            }
            for q in moving {
                at[q] = to;
                piles[to].push(q);
            }
            if piles[to].len() >= 4 {
                return println!("{}", turn);
            }
        }
    }
    println!("-1");
}
