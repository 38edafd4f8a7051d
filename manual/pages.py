"""MkDocs hooks that fit pages written for the repository into the site."""

import posixpath
import re
import shutil
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

ROOT = Path(__file__).parent.parent
LITE = ROOT / "dist" / "lite"
OUTSIDE_DOCS = {"index.md": "README.md", "changelog.md": "CHANGELOG.md"}
RELATIVE_LINK = re.compile(r"\[([^\[\]]*)\]\((?!https?:)([^)#\s]+)(#[^)]*)?\)")


def on_config(config: MkDocsConfig) -> None:
    if LITE.exists():
        config.nav.insert(2, {"Try it in your browser": "lite/index.html"})


def on_files(files: Files, config: MkDocsConfig) -> None:
    lite = {"lite/index.html": LITE / "index.html"} if LITE.exists() else {}
    for name, source in {**OUTSIDE_DOCS, **lite}.items():
        files.append(File.generated(config, name, abs_src_path=str(ROOT / source)))


def on_post_build(config: MkDocsConfig) -> None:
    if LITE.exists():
        shutil.copytree(LITE, Path(config.site_dir, "lite"), dirs_exist_ok=True)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """Point each link at its page of the site, or else at the repository, if that is known."""
    source = OUTSIDE_DOCS.get(page.file.src_uri, f"docs/{page.file.src_uri}")
    names = {source: name for name, source in OUTSIDE_DOCS.items()}

    def relinked(link: re.Match[str]) -> str:
        text, path, anchor = link.groups("")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(source), path))
        if target in names or target.startswith("docs/"):
            name = names.get(target, target.removeprefix("docs/"))
            return f"[{text}]({get_relative_url(name, page.file.src_uri)}{anchor})"
        if not (ROOT / target).exists():
            raise PluginError(f"{source} links to {path}, which doesn't exist")
        return f"[{text}]({config.repo_url}/blob/HEAD/{target})" if config.repo_url else text

    return RELATIVE_LINK.sub(relinked, markdown)
