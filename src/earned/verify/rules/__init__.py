"""Rules: each objects to one kind of overstatement, with a reason. An objection is final.

So a rule fires only when it is sure, and leaves what is doubtful to the entailment model.
"""
