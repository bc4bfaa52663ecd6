# The toy experiment with Eole in place of OpenNMT-py. The `eole` command must be on the PATH:
# pip install eole==0.6.4 aiohttp (which Eole imports but does not ask for).
data: ../toy
train: toy.train
dev: toy.dev
test: [toy.test]
output: ../results/toy-eole
seeds: [1]
vocabulary: {shared: 400}
model: {layers: 1, width: 48, heads: 2, feed_forward: 96, dropout: 0}
training: {updates: 400, batch_sentences: 24, learning_rate: 0.005}
backend:
  train: >-
    sh train.sh {model} {train_source} {train_target} {dev_source} {dev_target} {source_subwords}
    {seed} {updates} {batch_sentences} {learning_rate} {layers} {width} {heads} {feed_forward} {dropout}
  translate: >-
    eole predict --model_path {model}/eole --src {input} --output {output} --beam_size {beam}
arms:
  C0: {level: C0}
  slots: {level: C4, slots: true}
