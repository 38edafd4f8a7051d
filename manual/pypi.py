"""Fits README.md and pyproject.toml, in the current folder, for PyPI, where no link is relative.

The workflow runs it before each build, and GitHub's variables give the addresses.
"""

import os
import re
from pathlib import Path

RELATIVE_LINK = re.compile(r"\]\((?!https?:)([^)#\s]+)")
INSTALL = re.compile(r"<!-- install -->.*<!-- /install -->", re.DOTALL)
FROM_PYPI = """It needs Python 3.10 or later.

```sh
python3 -m pip install "fritillus[grading,notebook]"
```"""


def main() -> None:
    repository, commit = os.environ["GITHUB_REPOSITORY"], os.environ["GITHUB_SHA"]
    owner, name = repository.split("/")
    source, site = f"https://github.com/{repository}", f"https://{owner.lower()}.github.io/{name}"

    def address(path: str) -> str:
        if path.startswith("docs/images/"):
            return f"https://raw.githubusercontent.com/{repository}/{commit}/{path}"
        if path.endswith(".md"):
            return f"{site}/{path.removeprefix('docs/').removesuffix('.md').lower()}.html"
        return f"{source}/blob/{commit}/{path}"

    readme = Path("README.md")
    text = INSTALL.sub(FROM_PYPI, readme.read_text("utf-8"))
    readme.write_bytes(RELATIVE_LINK.sub(lambda link: f"]({address(link[1])}", text).encode())

    urls = {
        "Documentation": f"{site}/",
        "Changelog": address("CHANGELOG.md"),
        "Source": source,
        "Issues": f"{source}/issues",
    }
    with Path("pyproject.toml").open("a", encoding="utf-8", newline="\n") as project:
        project.write("\n[project.urls]\n")
        project.writelines(f'{title} = "{url}"\n' for title, url in urls.items())


if __name__ == "__main__":
    main()
