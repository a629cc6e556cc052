"""A real nginx and a real Caddy on loopback, running the files in deploy/ with other names and ports."""

import subprocess
from pathlib import Path

from tests.support.programs import need
from tests.support.services import Service

HOST = "table.test"
DOCUMENTED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Service):
    def __init__(self, upstream_port, read_timeout):
        self.program = need("nginx")
        super().__init__("nginx")
        self.url = f"https://{HOST}:{self.port}/vtt"
        self.certificate = self.folder / "fullchain.pem"
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "privkey.pem"]
        names = ["-subj", f"/CN={HOST}", "-addext", f"subjectAltName=DNS:{HOST},IP:127.0.0.1"]
        making = [need("openssl"), "req", "-x509", *key, *names, "-out", self.certificate]
        subprocess.run(making, cwd=self.folder, check=True, capture_output=True)

        site = DOCUMENTED.read_text(encoding="utf-8")
        for documented, ours in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/example.org": str(self.folder),
            "example.org": HOST,
            "/var/log/nginx": str(self.folder),
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "proxy_read_timeout 300s": f"proxy_read_timeout {read_timeout}s",
        }.items():
            assert documented in site
            site = site.replace(documented, ours)
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
        main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        config = f"{main} http {{ access_log off; {folders}\n{site} }}"
        (self.folder / "nginx.conf").write_text(config, encoding="utf-8")

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def logs(self):
        return "".join(
            (self.folder / name).read_text(encoding="utf-8") for name in ("waytable.log", "log.txt")
        )


class Caddy(Service):
    """With `site`, that is its whole site block, as for a stand-in for a tunnel."""

    def __init__(self, upstream_port, site=None, extra=""):
        self.program = need("caddy")
        super().__init__("caddy")
        self.url = f"https://{HOST}:{self.port}"
        config = DOCUMENTED.with_name("Caddyfile").read_text(encoding="utf-8")
        start, _, documented = config.partition("example.org {")
        local = "admin off\nskip_install_trust\nauto_https disable_redirects\n"
        local += f"storage file_system {self.folder}\n"
        site = f"{site}\n}}" if site else documented
        config = start.replace("{\n", "{\n" + local + "servers {\nprotocols h1 h2\n}\n", 1)
        config += f"{self.url} {{\nbind 127.0.0.1\ntls internal\n{extra}\n{site}"
        config = config.replace("127.0.0.1:8000", f"127.0.0.1:{upstream_port}")
        (self.folder / "Caddyfile").write_text(config, encoding="utf-8")

    def command(self):
        return ["env", f"HOME={self.folder}", f"XDG_CONFIG_HOME={self.folder}", self.program, "run"]

    def answers(self):
        return super().answers() and "certificate obtained" in (self.folder / "log.txt").read_text(
            encoding="utf-8"
        )
