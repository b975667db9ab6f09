"""Judge real rolls. No model depends on this folder, and `dice` exports its public names.

An audit asks two questions, and `verdicts` puts the answers together.

- Would fair dice often do something as striking? `surprises` measures what players notice, and
  `calibration` compares it with simulated fair games.
- Does another kind of dice explain the order of the rolls better? `suspects` weighs those kinds.
"""
