"""The three methods of Cheung and Penn (2012): the baseline, distillation and the certainty heuristic."""
