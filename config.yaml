# The studies that `nimatlas run` carries out. A study that is left out is not run.
# Put each game in quotes. Results are kept until a setting that they depend on changes.

lean: false                        # true has Lean 4 check each theorem, as `nimatlas run --lean` does

subtraction:
  # Each gets a win table, nim-values, proved periods and a formula for its P-positions.
  games: ["1,2,3", "1,3,4", "1,6,7", "2,4,7"]
  heaps: 1000                      # the last heap of each win table
  conventions: [normal, misere]    # under misere play, the player who cannot move wins
  # A sweep solves every set of so many moves (or of `all` sizes) within 1..max.
  # It gives outcomes and nim-values; add `sequences: [outcome]` for one alone.
  # With `keep: totals` it stores records, a histogram and checksums, but no row for each game.
  sweeps:
    - {moves: 3, max: 128}
    - {moves: all, max: 16}

families:
  # Moves are a*n+b, or ranges such as n..2n. Each family gets a theorem for every n.
  games: ["1,n,n+1", "2,5,n", "n,2n+1,3n+1", "n-2,n,2n-1", "n,2n+1,3n", "n..2n"]
  max_n: 200                       # the last member in the tables
  conventions: [normal, misere]
  sequences: [outcome, values]     # values: nim-values, for normal play without ranges
  # The census takes every family whose moves are constants or slope*n + offset.
  census:
    moves: 3
    constants: [1, 2, 3, 4]
    slopes: [1, 2, 3]
    offsets: [-2, -1, 0, 1, 2]
    sample: 40                     # drawn at random from these 965; leave it out for all
    seed: 0
    max_n: 40

atlas:
  # The nim-values of families in two or three parameters, whose moves increase as written. A search
  # that cannot finish takes minutes; `effort` is the percentage of that which it may take.
  games:
    - "a,b"
    - "a,2a,c"
    - "a,a+1,c"
    - "a,b,a+b"
    - "1,b,c"
    - {game: "a,b,c", given: "b % (2*a) == a"}
    - {game: "a,b,c", given: "c <= 4*a", effort: 10}
  pairs: 6                         # {a,b,n} for every n, for all a < b up to this

heaps:
  # Octal games and other games on one heap: periods, exceptions, and a table of nim-values.
  games: [kayles, dawsons-chess, "0.127", grundy, squares, "all but 2,3"]
  heaps: 1000                      # the last heap of each table
  to: 131072                       # the last heap of the search for a period
  misere_heaps: 24                 # misere play is searched exactly, up to this heap
  census: {digits: 3, to: 15000}   # every code of so many digits, searched to that heap

piles:
  # Each game is a name (`nimatlas games` lists them), rules in quotes, or a .game file. Its
  # P-positions are found and proved for all positions, and stored for piles up to `max`.
  games:
    - {game: nim, piles: 2}
    - {game: nim, piles: 3, max: 127, given: ["a == b", "c == 1 and a > b"]}  # each gets a lemma
    - {game: nim, piles: 4, max: 31}
    - {game: nim, piles: 5, max: 15}
    - {game: nim, piles: any}      # one theorem for every number of piles
    - wythoff
    - {game: moore(2), piles: 4, conventions: normal}
    - {game: greedy-nim, piles: any, conventions: normal}  # no sum of its piles, so one conjecture
    - {game: slow-nim(2), conventions: normal}
    - {game: circular-nim(2), conventions: normal}
    - {game: staircase-nim, conventions: normal}
    - {game: welter, conventions: normal}
    - {game: fibonacci-nim, conventions: normal}
    - {game: delete-nim, conventions: normal, sequences: [outcome, values], max: 63}
    - {game: yama-nim, conventions: normal, sequences: [values], max: 63}
    - {game: lasker, conventions: normal}                   # a move may split the heap
    - {game: bounded-nim(m), piles: 2, conventions: normal, sequences: [values]}  # for every m
    - {game: maharaja, conventions: normal}
    - {game: "a,b -> a-2,b-1; a,b -> a-1,b-3", name: Two lopsided moves, conventions: normal}
  conventions: [normal, misere]    # for the games that name none
  sequences: [outcome]             # likewise; values: nim-values too, found, proved and stored

chomp:
  box: 14x14                       # rows by columns: every P-position inside, and each board's openings
  conventions: [normal, misere]

graphs:
  games: [tic-tac-toe]             # or files of edges, with the columns from, to and result
  conventions: [normal, misere]

trees:
  # Counts positions, tree nodes, P-positions and complete plays from each start, and seeks formulas and proofs.
  games: [nim]                     # any pile games
  equal_piles: {piles: 6, max: 8}  # k piles of n, for k up to `piles` and n up to `max`
  staircases: 10                   # n*s, ..., 2*s, s for n up to this, and for each step s
  steps: [1, 2]
  max_positions: 60000             # a shape stops at the first start that has more

learning:
  seed: 0
  # The learning-automata paper: each strategy against each opponent, under each reading.
  paper:
    game: "1,2,3"
    convention: misere
    starts: 10..16
    tests: 500
    games: 500                     # in each test
    # A to I are the paper's. J and K have its incorrect rewards. One of your own looks like
    # {name: mine, policy: best-wins, reward: q-learning, rate: 0.5, exploration: 10}
    strategies: [A, B, C, D, E, F, G, H, I, J, K]
    opponents: {random: 0, suboptimal: 60, optimal: 100}   # how often each is right, in percent
    # The first is drawn. One of your own looks like {name: mine, ties: first, last_penny: free}
    readings: [natural, free-last-penny, learns-forced-move, first-of-ties, any-move-on-ties,
               random-when-lost, per-game]
  # To face y-players, against which x-players should a learner train?
  training:
    games:
      - {game: "1,3,4", starts: 10..20}
      - {game: "1,2,3", starts: 10..16, convention: misere}
      - {game: "2,4,7", starts: 15..30}
      - {game: nim, starts: "1..3,4,5"}
    strategies: [Q, B, D, F, H]    # Q is Q-learning, with rate 0.2 and 10% exploration
    x: [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100]
    y: [0, 20, 40, 60, 80, 100]
    after: [10, 30, 100, 300]      # training games
    runs: 150                      # for each x, and as many again on fresh seeds

conjectures:
  # Your own. Each run attacks them, and reports a proof, the range tested, or the least counterexample.
  # A formula says where a game's P-positions are, as in `nimatlas check`, or bounds a family's periods,
  # as "values_period <= 2*c". It may have a convention, a number of piles, and a `given` that narrows it.
  - name: Even n in {1, n, n+1}
    game: "1,n,n+1"
    given: "n % 2 == 0"
    formula: "x % (2*n) < n and x % 2 == 0"
  # A condition speaks of every set of so many moves: its sweep is tried first, and then far larger
  # sets. The sweep need not be listed above. The variables are
  #   a, b, c, ..., h            the moves, in increasing order (0 where a set has no such move)
  #   size, smallest, largest    the number of moves, the least and the greatest
  #   divisor, gap, odd          their gcd, the widest gap between neighbours, and how many are odd
  #   mirrored                   how many moves s have smallest + largest - s for a move too
  #   rauzy                      for three moves, the period that the Arnoux–Rauzy algorithm predicts
  #   outcome_period, values_period, misere_period, and outcome_preperiod and its like
  # A condition may also be `ward`, or speak of whole sequences, as "values with 2*a + c" does.
  # `nimatlas run --config frontier` tries the open ones on every set up to 2048.
  - name: Three moves repeat within twice the largest
    sweep: {moves: 3, max: 40}
    condition: "outcome_period <= 2*c"
  - name: Three moves repeat within 2c, unless c = a + b
    sweep: {moves: 3, max: 80}
    given: "c != a + b"
    condition: "outcome_period <= 2*c"
  - name: The Arnoux–Rauzy algorithm gives the period of three moves
    sweep: {moves: 3, max: 60}
    given: "(b <= 2*a and c > a + b) or (2*a <= b and c < a + b and c <= 4*a and (c <= 3*a or 2*c <= 3*b - a))"
    condition: "values_period == rauzy"
  - name: Three moves with c <= 4a settle within half of c squared
    sweep: {moves: 3, max: 60}
    given: "c <= 4*a"
    condition: "2*values_preperiod < c**2"
