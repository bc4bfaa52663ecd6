# Candidates for the `best` arm of cpu.yaml, with one seed each. It names no test set, so only the
# dev set can decide. The data, vocabulary, model and training are cpu.yaml's at 10,000 pairs.
data: data
train: tatoeba.train
dev: tatoeba.dev
output: results/ja-fr-search
sample: first
sizes: [10000]
seeds: [1]
vocabulary: {shared: 6000}
model: {layers: 2, width: 128, heads: 4, feed_forward: 512, dropout: 0.2, attention_dropout: 0.1}
training: {updates: 4000, batch_sentences: 96, learning_rate: 0.003, warmup: 400, checkpoints: 5}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  C0: {level: C0}
  fitted: {level: C4, fit: true}
  swaps: {like: fitted, swaps: 0.3}
  append: {like: swaps, mode: append}
  alike: {like: swaps, swap_alike: true}
  alike-more: {like: alike, swaps: 0.6}
  pairs: {like: alike, lexicon_pairs: true}
  hints: {like: alike, hints: 0.3}
