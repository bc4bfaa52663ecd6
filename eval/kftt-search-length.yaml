# Whether longer training pairs help the arms of kftt.yaml, which here train on no clauses.
# It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-length
max_characters: 320
sizes: [50000]
seeds: [1]
vocabulary: {shared: 10000}
model: {layers: 2, width: 128, heads: 4, feed_forward: 512, dropout: 0, attention_dropout: 0, positions: relative}
training: {updates: 2400, batch_sentences: 128, optimizer: muon, learning_rate: 0.008, warmup: 50, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.2, longest: 70}
arms:
  C0: {level: C0}
  C0-45: {like: C0, decoding: {longest: 45}}
  C0-100: {like: C0, decoding: {longest: 100}}
  best: {level: C6, fit: true, slots: true, swaps: 0.2, swap_alike: true}
  best-45: {like: best, decoding: {longest: 45}}
  best-100: {like: best, decoding: {longest: 100}}
