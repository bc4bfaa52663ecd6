# What helps the `best` arm of kftt.yaml to copy. It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-copying
max_characters: 160
sizes: [50000]
seeds: [1]
vocabulary: {shared: 10000}
model:
  layers: 2
  width: 128
  heads: 4
  feed_forward: 512
  dropout: 0
  attention_dropout: 0
training:
  updates: 2400
  batch_sentences: 128
  optimizer: muon
  learning_rate: 0.008
  warmup: 50
  checkpoints: 1
decoding: {beam: 5, length_penalty: 1.2, longest: 45}
arms:
  swaps: {level: C6, fit: true, slots: true, swaps: 0.2, swap_alike: true}
  swaps-length-1.4: {like: swaps, decoding: {length_penalty: 1.4}}
  rare-4: {like: swaps-length-1.4, slots: {rare: 4}}
  rare-100: {like: swaps-length-1.4, slots: {rare: 100}}
  no-swaps: {like: swaps-length-1.4, swaps: 0}
  relative: {like: swaps-length-1.4, model: {positions: relative}}
  relative-length-1.2: {like: relative, decoding: {length_penalty: 1.2}}
  relative-longest-70: {like: relative, decoding: {longest: 70}}
  own-marks: {like: relative, without: [punctuation, full-width]}
  own-marks-swaps-0.4: {like: own-marks, swaps: 0.4}
  relative-6000: {like: relative, vocabulary: {shared: 6000}}
  relative-16000: {like: relative, vocabulary: {shared: 16000}}
  relative-append: {like: relative, mode: append}
  relative-lexicon-pairs: {like: relative, lexicon_pairs: true}
  C0-relative: {level: C0, model: {positions: relative}}
  C0-relative-length-1: {like: C0-relative, decoding: {length_penalty: 1}}
  C0-relative-longest-70: {like: C0-relative, decoding: {longest: 70}}
