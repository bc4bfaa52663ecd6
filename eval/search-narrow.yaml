# Settings for a narrow model on Tatoeba, and for its `best` arm. It names no test set.
data: data
train: tatoeba.train
dev: tatoeba.dev
output: results/ja-fr-search-narrow
sample: first
sizes: [10000]
seeds: [1]
vocabulary: {shared: 6000}
model: {layers: 2, width: 128, heads: 4, feed_forward: 512, dropout: 0.1, attention_dropout: 0}
training: {updates: 1400, batch_sentences: 128, optimizer: muon, learning_rate: 0.012, warmup: 50, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  C0: {level: C0}
  best: {level: C6, fit: true, slots: {rare: 4, agreement: 0.4, labels: false, respell: false}}
  best-dropout-0.2: {like: best, model: {dropout: 0.2}}
  best-swaps: {like: best-dropout-0.2, swaps: 0.2, swap_alike: true}
  best-swaps-length-2: {like: best-swaps, decoding: {length_penalty: 2}}
  best-swaps-beam-10: {like: best-swaps, decoding: {beam: 10}}
  C0-length-2: {like: C0, decoding: {length_penalty: 2}}
  C0-beam-10: {like: C0, decoding: {beam: 10}}
  C0-dropout-0.2: {like: C0, model: {dropout: 0.2}}
  best-labels-respelt: {like: best-swaps-beam-10, slots: {labels: true, respell: true}}
  best-labels-respelt-dropout-0.1: {like: best-labels-respelt, model: {dropout: 0.1}}
  best-append: {like: best-swaps, mode: append}
  best-lexicon-pairs: {like: best-swaps, lexicon_pairs: true}
  best-relative: {like: best-labels-respelt-dropout-0.1, model: {positions: relative}}
  C0-relative: {like: C0, model: {positions: relative}}
