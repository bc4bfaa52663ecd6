"""Scoring translations, comparing systems over seeds, and writing reports.

    comparison = compare("news", references, runs, [bleu("zh"), chrf()], baseline="plain")
    blocks = comparison_blocks(comparison)
    write_report(Report("Title", [Section("News", blocks)], asdict(comparison)), folder)

`compare` is in `comparison`, the metrics in `metrics`, `comparison_blocks` in `tables`, `Report`
and `Section` in `document`, and `write_report` in `writers`. Nothing here needs torch.
"""
