# Larger sweeps and boxes, and the whole census. config.yaml explains the keys.

subtraction:
  games: ["1,2,3", "1,3,4", "1,6,7", "2,4,7"]
  heaps: 1000
  sweeps:
    - {moves: 3, max: 256}
    - {moves: all, max: 20}
    - {moves: 3, max: 512, sequences: values, keep: totals}
    - {moves: all, max: 32, sequences: outcome, conventions: normal, keep: totals}
    - {moves: all, max: 28, sequences: values, keep: totals}

families:
  games: ["1,n,n+1", "2,5,n", "n,2n+1,3n+1", "n-2,n,2n-1", "n,2n+1,3n", "3,n,2n+1", "1..n", "n..2n"]
  max_n: 200
  census: {moves: 3, constants: [1, 2, 3, 4], slopes: [1, 2, 3], offsets: [-2, -1, 0, 1, 2]}

atlas:
  games:
    - "a,b"
    - "a,2a,c"
    - "a,a+1,c"
    - "a,b,a+b"
    - "a,3a,c"
    - "a,4a,c"
    - "a,6a,c"
    - "1,b,c"
    - "2,b,c"
    - "3,b,c"
    - "4,b,c"
    - "5,b,c"
    - {game: "a,b,c", given: "b % (2*a) == a"}
    - {game: "a,b,c", given: "c <= 2*a"}
    - {game: "a,b,c", given: "c <= 4*a"}
    # Each band has its own job and budget. Past the last, a is at most 6 in the sets up to 200.
    - {game: "a,b,c", given: "4*a < c <= 8*a", effort: 200}
    - {game: "a,b,c", given: "8*a < c <= 16*a", effort: 200}
    - {game: "a,b,c", given: "16*a < c <= 32*a", effort: 200}
    - {game: "a,2a+1,3a,c", given: "a >= 3 and a % 2 == 1 and c % 2 == 1 and c > (a-1)*(2*a+1)"}
  pairs: 32

heaps:
  games: [kayles, dawsons-chess, dawsons-kayles, "0.127", "0.16", "0.56", "0.6", grundy, squares, primes,
          fibonacci, "powers of 2", "all but 2,3"]
  census: {digits: 3, to: 131072}

piles:
  games:
    - {game: nim, piles: 2, max: 1023}
    - {game: nim, piles: 3, max: 255, given: ["a == b", "c == 1 and a > b"]}
    - {game: nim, piles: 4, max: 63}
    - {game: nim, piles: 5, max: 31}
    - {game: nim, piles: 6, max: 15}
    - {game: moore(2), piles: 3}
    - {game: moore(2), piles: 4}
    - {game: circular-nim(2), piles: 4}
    - {game: circular-nim(2), piles: 5}
    - {game: staircase-nim, piles: 4}
    - {game: wythoff, piles: 3, conventions: normal}
    - {game: three-row-chomp, conventions: normal, given: ["c == 1", "c == 2", "c == 3"]}
    - {game: maharaja, conventions: normal}
    - wythoff
    - fraenkel-wythoff(2)
    - bounded-nim(3)
    - slow-nim(2)
    - welter
    - fibonacci-nim

chomp:
  box: 16x16

graphs:
  games: [tic-tac-toe]

trees:
  games: [nim, moore(2), staircase-nim]
  equal_piles: {piles: 8, max: 10}
  staircases: 11
  steps: [1, 2, 3]

learning:
  paper: {}
  training:
    games:
      - {game: "1,3,4", starts: 10..20}
      - {game: "1,2,3", starts: 10..16, convention: misere}
      - {game: "2,4,7", starts: 15..30}
      - {game: "1,6,7", starts: 15..30}
      - {game: nim, starts: "1..3,4,5"}
    strategies: [Q, B, C, D, E, F, G, H, I]
    after: [10, 30, 100, 300, 1000]
    runs: 500

conjectures:
  - {game: "1,n,n+1", given: "n % 2 == 0", formula: "x % (2*n) < n and x % 2 == 0"}
  - name: Misère Nim is Nim, unless every pile is small
    game: nim
    piles: 4
    convention: misere
    formula: "a ^ b ^ c ^ d == (1 if max(a, b, c, d) <= 1 else 0)"
  - name: Three moves repeat within twice the largest, unless it is the sum of the others
    sweep: {moves: 3, max: 300}
    given: "c != a + b"
    condition: "values_period <= 2*c"
  - name: Four moves have a period below the square of the largest
    sweep: {moves: 4, max: 60}
    condition: "outcome_period < d**2"
