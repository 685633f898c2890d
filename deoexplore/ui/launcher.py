"""Start the app. Its safe defaults are in .streamlit/config.toml, so they hold for `streamlit run app.py` too."""

from streamlit.web import cli

from deoexplore.paths import APP


def launch(port: int | None, open_browser: bool) -> None:
    options = [f"--server.port={port}"] if port else []
    if not open_browser:
        options.append("--server.headless=true")
    cli.main(["run", str(APP), *options], prog_name="streamlit")
