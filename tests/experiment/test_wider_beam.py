from pretrans.experiment.settings import Decoding
from pretrans.experiment.training.opennmt import OpenNMTBackend


def test_only_a_line_whose_whole_beam_lost_a_number_is_searched_again(tmp_path, monkeypatch):
    beams = {"❶ 🅐": ["🅐", "x"], "❶": ["x", "❶"], "🅐": ["x", "y"]}

    def search(self, update, lines, decoding):
        return [list(beams[line]) if decoding.beam == 2 else ["wide"] for line in lines]

    monkeypatch.setattr(OpenNMTBackend, "_translate", search)
    backend = object.__new__(OpenNMTBackend)
    backend.folder = tmp_path
    (tmp_path / "history.json").write_text('[{"update": 1, "dev_bleu": 1}]')
    found = backend.translate(list(beams), Decoding(beam=2))
    assert found == [["🅐", "x", "wide"], ["x", "❶"], ["x", "y"]]
