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
training: {updates: 2000, batch_sentences: 192, learning_rate: 0.002, warmup: 300, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  C0: {level: C0}
  C0-dropout-0.15: {like: C0, model: {dropout: 0.15}}
  C0-dropout-0.4: {like: C0, model: {dropout: 0.4}}
  C0-pieces-10000: {like: C0, vocabulary: {shared: 10000}}
  C0-length-1: {like: C0, decoding: {length_penalty: 1}}
  C0-length-2: {like: C0, decoding: {length_penalty: 2}}
  slots: {level: C6, fit: true, slots: {labels: false, respell: false}}
  dropout-0.15: {like: slots, model: {dropout: 0.15}}
  pieces-10000: {like: slots, vocabulary: {shared: 10000}}
  length-1: {like: slots, decoding: {length_penalty: 1}}
  length-2: {like: slots, decoding: {length_penalty: 2}}
  no-fit: {like: slots, fit: false}
  no-slots: {like: slots, slots: false}
  whole-edits: {like: slots, slots: {whole_edits: true}}
  rare-100: {like: slots, slots: {rare: 100}}
  agreement-0.15: {like: slots, slots: {agreement: 0.15}}
  practice-0.2: {like: slots, slots: {practice: 0.2}}
  append: {like: slots, mode: append}
