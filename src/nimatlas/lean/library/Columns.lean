/-- In base 2, each column of the numbers has an even number of ones. -/
def EvenColumns (values : List Nat) : Prop := ∀ k, values.countP (·.testBit k) % 2 = 0

noncomputable instance {values} : Decidable (EvenColumns values) := Classical.propDecidable _
