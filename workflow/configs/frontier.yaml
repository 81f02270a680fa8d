# Ward's conjecture and the default report's open conjectures, on every set of three moves up to `max`.
# They share their shards, and no rows are kept. config.yaml explains the keys.

conjectures:
  - sweep: &sweep {moves: 3, max: 2048}  # the one number to change; a larger one reuses the finished shards
    condition: ward

  # Those of config.yaml
  - name: Three moves repeat within 2c, unless c = a + b
    sweep: *sweep
    given: "c != a + b"
    condition: "outcome_period <= 2*c"
  - name: The Arnoux–Rauzy algorithm gives the period of three moves
    sweep: *sweep
    given: "(b <= 2*a and c > a + b) or (2*a <= b and c < a + b and c <= 4*a and (c <= 3*a or 2*c <= 3*b - a))"
    condition: "values_period == rauzy"
  - name: Three moves with c <= 4a settle within half of c squared
    sweep: *sweep
    given: "c <= 4*a"
    condition: "2*values_preperiod < c**2"

  # Those that the default run mines
  - name: The nim-values of three moves repeat before 2c, unless c = a + b
    sweep: *sweep
    given: "c != a + b"
    condition: "values_period < 2*c"
  - name: With three moves, outcomes and nim-values have the same period
    sweep: *sweep
    condition: "outcome_period == values_period"
  - name: With three moves, purely periodic outcomes have purely periodic nim-values
    sweep: *sweep
    given: "outcome_preperiod == 0"
    condition: "values_preperiod == 0"
  - name: In {a,b,a+b}, the nim-value 2 marks the misère P-positions
    sweep: *sweep
    given: "c == a + b"
    condition: "values(x) == 2 iff misere(x + c) == P"
  - name: In {a,b,a+b}, the move 2a + c changes no nim-value
    sweep: *sweep
    given: "c == a + b"
    condition: "values with 2*a + c"
  - name: If b is an odd multiple of a, the move 3a changes no nim-value
    sweep: *sweep
    given: "b % (2*a) == a"
    condition: "values with 3*a"
  - name: If b is an odd multiple of a, the move 2a + c changes no nim-value
    sweep: *sweep
    given: "b % (2*a) == a"
    condition: "values with 2*a + c"
  - name: If a + b divides c, the move 2a + c changes no outcome
    sweep: *sweep
    given: "c % (a + b) == 0"
    condition: "outcome with 2*a + c"
