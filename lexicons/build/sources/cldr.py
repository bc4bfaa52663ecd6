"""Names of countries, regions, cities and languages from the Unicode locale data."""

from pathlib import Path

import regex
from defusedxml import ElementTree


def names_by_code(folder: Path, language: str) -> dict[str, str]:
    """Map the code of each language, country, region and city to its name in a language."""
    main = ElementTree.parse(folder / f"main/{language}.xml")
    regions = ElementTree.parse(folder / f"subdivisions/{language}.xml")
    names = {}
    for element in (
        *regions.iterfind(".//subdivision"),
        *main.iterfind("localeDisplayNames/languages/language"),
        *main.iterfind("localeDisplayNames/territories/territory"),
    ):
        if not element.get("alt"):
            names[f"{element.tag}:{element.get('type')}"] = element.text or ""
    for zone in main.iterfind(".//zone[exemplarCity]"):
        names[f"city:{zone.get('type')}"] = zone.findtext("exemplarCity") or ""
    return {code: name.replace("’", "'") for code, name in names.items()}


def translations(folder: Path, source: str, target: str) -> dict[str, str]:
    """Map each name to its translation; a country outranks a region or city of the same name."""
    sources, targets = names_by_code(folder, source), names_by_code(folder, target)
    by_rank = sorted(sources, key=lambda code: code.startswith("territory"))
    return {
        sources[code]: targets[code]
        for code in by_rank
        if regex.fullmatch(r"\p{Latin}+(?:[ '-]\p{Latin}+)*", targets.get(code, ""))
    }
