# Larger sweeps and boxes, and the whole census. config.yaml explains the keys.

subtraction:
  games: ["1,2,3", "1,3,4", "1,6,7", "2,4,7"]
  heaps: 1000
  sweeps:
    - {moves: 3, max: 256}
    - {moves: all, max: 22}

families:
  games: ["1,n,n+1", "2,5,n", "n,2n+1,3n+1", "n-2,n,2n-1", "n,2n+1,3n", "3,n,2n+1", "1..n", "n..2n"]
  max_n: 200
  census: {moves: 3, constants: [1, 2, 3, 4], slopes: [1, 2, 3], offsets: [-2, -1, 0, 1, 2]}

piles:
  boxes:
    - {piles: 2, max: 1023}
    - {piles: 3, max: 255}
    - {piles: 4, max: 63}
    - {piles: 5, max: 31}
    - {piles: 6, max: 21}

trees:
  equal_piles: {piles: 8, max: 10}
  staircases: 11
