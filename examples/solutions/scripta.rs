//! A right solution to Duodecim Scripta.

type Side = [usize; 25];

fn read_side(numbers: &mut impl Iterator<Item = usize>) -> Option<Side> {
    let mut markers = [0; 25];
    for _ in 0..numbers.next()? {
        let count = numbers.next()?;
        markers[numbers.next()?] = count;
    }
    Some(markers)
}

fn enter(landings: &[usize], mut mine: Side, theirs: &Side) -> Option<String> {
    landings.iter().for_each(|&square| mine[square] += 1);
    let open = landings.iter().all(|&s| theirs[s] < 2 && mine[s] <= 5);
    let stacks: Vec<String> = (1..=24)
        .filter(|&square| mine[square] > 0)
        .map(|square| format!("{},{square}", mine[square]))
        .collect();
    (open && mine.iter().sum::<usize>() <= 15).then(|| stacks.join(","))
}

fn answer(line: &str) -> Option<String> {
    let mut numbers = line.split([',', ' ']).filter_map(|word| word.parse().ok());
    let (mine, theirs) = (read_side(&mut numbers)?, read_side(&mut numbers)?);
    let mut dice = [numbers.next()?, numbers.next()?, numbers.next()?];
    dice.sort_unstable();
    let [a, b, c] = dice;
    let mut totals = [a + b + c, b + c, a + c, a + b, c, b, a];
    totals.sort_unstable_by(|x, y| y.cmp(x));
    let several: [&[usize]; 4] = [&dice, &[b + c, a], &[a + c, b], &[a + b, c]];
    let mut plans = several.into_iter().chain(totals.chunks(1));
    plans.find_map(|landings| enter(landings, mine, &theirs))
}

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        println!("{}", answer(&line).as_deref().unwrap_or("none"));
    }
}
