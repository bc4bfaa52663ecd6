# The grid of Yu et al.: thirteen arms of mT5-small on TED2020, English to Chinese. It needs a GPU.
#   pretrans literalness train eval/literalness/paper.yaml --corpus ted2020.en-zh.tsv -o run
# The paper first does "some simple noise filtering" that it does not describe, and none is done here.
corpus: ted2020.en-zh.tsv
rankings:
  alignment:
    guard: false
  nmt:
    guard: false
    mt_model: K024/mt5-zh-ja-en-trimmed
    mt_prefix: "en2zh: "
mdl: [1, 5, 10, 20, 40]
curriculum: [30]
seeds: [1, 2, 3] # the paper has one, which allows no test
training:
  model: google/mt5-small
  epochs: 8
  keep: training-loss
comet: Unbabel/wmt22-comet-da
# labels: test-labels.tsv
