# %% [markdown]
# # The tables of the two papers
#
# - David Buchman and David Poole, *Representing Aggregators in Relational Probabilistic Models*
#   (AAAI 2015)
# - Oliver Schulte, *Marginal Probabilities for Instances and Classes* (SRL workshop, 2012)
#
# Run this file with `python`, or cell by cell in an editor or in Jupyter with Jupytext. In a
# notebook, leave out `print` to see a result as a table or a picture.

# %%
from fractions import Fraction

import aggcheck

# %% [markdown]
# ## Buchman and Poole, Table 1: which aggregators can be added without a side effect?
#
# `exact` means that an encoding exists, and `approximate` that one exists for any error above 0.

# %%
table = aggcheck.classify(table=True)
print(f"{'aggregator':24}{'no quantifiers':16}quantifiers")
for row in table.rows:
    print(f"{row.name:24}{row.without_quantifiers:16}{row.with_quantifiers}")

# %% [markdown]
# Each `exact` comes with an encoding, which is proved for all population sizes.

# %%
encoding = aggcheck.synthesize("at-least(3)").model
print(encoding)
print(aggcheck.check(encoding))

# %% [markdown]
# ## Schulte, Tables 1 to 3: is a ground atom's marginal its class-level frequency?
#
# Each table sums P(parents) * P(atom | parents) over the states of the atom's parents.

# %%
SCHOOL = """
Smart(student)
Takes(student, course)
Hard(course)
P(Smart(s)) = 1/2
"""


def show_sum(title: str, marginal: aggcheck.Result) -> None:
    (atom,) = marginal.atoms
    print(f"\n{title}: P({atom.atom}) = {marginal.rows[0].exact}")
    for row in atom.parent_rows:
        product = Fraction(row.probability) * Fraction(row.conditional)
        print(f"  {row.probability:>4} * {row.conditional:3} = {product!s:5}", *row.parents)


# %% [markdown]
# ### Table 1: each ground atom has one set of parents

# %%
unique_parents = f"""{SCHOOL}
P(Hard(c)) = 1/2
P(Takes(s,c) | Smart(s), Hard(c)) = 1
P(Takes(s,c) | Smart(s), !Hard(c)) = 0
P(Takes(s,c) | !Smart(s), Hard(c)) = 1/2
P(Takes(s,c) | !Smart(s), !Hard(c)) = 1/2
"""
show_sum("Table 1", aggcheck.marginal(unique_parents, query="Takes", size=1))
print("At every size:", aggcheck.marginal_equivalence(unique_parents, query="Takes").verdict)

# %% [markdown]
# ### Table 2: the average over all students

# %%
average = f"""{SCHOOL}
P(Takes(s,c)) = 1/2
P(Hard(c) | Takes(s,c), Smart(s)) = 1
P(Hard(c) | Takes(s,c), !Smart(s)) = 1/2
P(Hard(c) | !Takes(s,c), Smart(s)) = 0
P(Hard(c) | !Takes(s,c), !Smart(s)) = 1/2
#combine Hard average
"""
show_sum("Table 2", aggcheck.marginal(average, query="Hard", size=1))
print("At every size:", aggcheck.marginal_equivalence(average, query="Hard").verdict)

# %% [markdown]
# ### Table 3: a course is hard if a smart student takes it
#
# A course that nobody takes is hard with probability `d`. With `d = 1/4`, two students give the
# class-level frequency 1/2.

# %%
disjunctive = f"""#param d in [0,1]{SCHOOL}
P(Takes(s,c)) = 1/2
P(Hard(c) | Smart(s)) = 1
P(Hard(c) | !Smart(s)) = 0
#combine Hard noisy-or when Takes(s,c) default d
#frequency Hard 1/2
"""
quarter = {"d": Fraction(1, 4)}
two_students = {"student": 2, "course": 1}
show_sum("Table 3", aggcheck.marginal(disjunctive, query="Hard", size=two_students, set=quarter))
principle = aggcheck.marginal_equivalence(disjunctive, query="Hard", set=quarter)
print("At every size:", principle.verdict)

# %% [markdown]
# No other number of students does, and from three on no `d` can mend it.

# %%
sizes = {"student": range(1, 7), "course": 1}
print(aggcheck.marginal(disjunctive, query="Hard", size=sizes, set=quarter))
for found in aggcheck.marginal_equivalence(
    disjunctive, query="Hard", solve="d", size=sizes
).results:
    print(f"d at student={found.sizes.student}:", [value.exact for value in found.solutions])
