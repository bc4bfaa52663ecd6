# Candidates for the `best` arm of kftt.yaml, with one seed each. It names no test set, so only the
# dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search
max_characters: 250
sizes: [10000]
seeds: [1]
vocabulary: {shared: 6000}
model: {layers: 2, width: 256, heads: 4, feed_forward: 1024, dropout: 0.3, attention_dropout: 0.1}
training: {updates: 2000, batch_sentences: 192, learning_rate: 0.002, warmup: 300, checkpoints: 3}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  C0: {level: C0}
  slots: {level: C4, slots: true}
