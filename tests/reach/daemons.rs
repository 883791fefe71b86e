//! sshd, nginx and pebble, each with files of its own, and an arcade that trusts their authority.

use std::{
    fs,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU16, Ordering},
    },
};

use tempfile::TempDir;

use crate::support::*;

fn assert_network_is_private() {
    assert!(std::env::var_os("ARCADE_TEST_NETWORK").is_some(), "run this under tests/namespace.sh");
}

/// Below those that the system hands out, and this network has no other user.
pub fn free_port() -> u16 {
    static NEXT: AtomicU16 = AtomicU16::new(10_000);
    assert_network_is_private();
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn run(folder: &Path, line: &str) {
    let output = Command::new("sh").args(["-ec", line]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Has `ca.pem`, and from it `site.pem` and `site.key` for the names under `.test` but `docs`.
pub static AUTHORITY: LazyLock<PathBuf> = LazyLock::new(|| {
    assert_network_is_private();
    let (folder, new_key) = (
        PathBuf::from("/run/authority"),
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes",
    );
    fs::create_dir(&folder).unwrap();
    run(&folder, &format!(
        "{new_key} -subj /CN=authority -keyout ca.key -out ca.pem
         {new_key} -subj /CN=site -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key \
           -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:arcade.test,DNS:first.test,DNS:second.test,DNS:localhost"
    ));
    folder
});

/// The config may begin with more keys of `[server]`.
pub fn trusting_arcade(config: &str, flags: &[&str]) -> Server {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("config")).unwrap();
    let admin = fingerprint(&key("admin"));
    fs::write(
        home.path().join("config/arcade.toml"),
        format!("[server]\nadmins = ['{admin}']\n{config}"),
    )
    .unwrap();
    let mut command = arcade(home.path());
    command.env("SSL_CERT_FILE", AUTHORITY.join("ca.pem")).args(flags);
    Server::through(command, home)
}

/// Whether `arcade doctor` is content, and all that it says.
pub async fn doctor(server: &Server) -> (bool, String) {
    let mut command = tokio::process::Command::from(server.command());
    let output = command
        .env("SSL_CERT_FILE", AUTHORITY.join("ca.pem"))
        .arg("doctor")
        .output()
        .await
        .unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
pub fn assert_finds((is_content, said): (bool, String), finding: &str) {
    assert!(!is_content && said.contains(finding), "{said}");
}

/// From the address of a player far away. It is the answer's head and body.
pub async fn curl(arguments: &[&str]) -> String {
    let mut curl = tokio::process::Command::new("curl");
    curl.args(["-sSi", "--interface", "203.0.113.7", "--cacert"]).arg(AUTHORITY.join("ca.pem"));
    let output = curl.args(arguments).output().await.unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Ends with all its children when it is dropped.
pub struct Daemon(Child);

impl Daemon {
    async fn start(command: &mut Command, port: u16) -> Self {
        let daemon = Self(
            command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(),
        );
        eventually("it listens", async || {
            tokio::net::TcpStream::connect(("127.0.0.1", port)).await.is_ok()
        })
        .await;
        daemon
    }
}

/// sshd puts each connection in a process group of its own.
fn with_descendants(process: &str) -> String {
    let children =
        fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    children
        .split_whitespace()
        .fold(process.into(), |all: String, child| all + " " + &with_descendants(child))
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let kill = format!("kill -9 {}", with_descendants(&self.0.id().to_string()));
        let _ = Command::new("sh").args(["-c", &kill]).stderr(Stdio::null()).status();
        let _ = self.0.wait();
    }
}

pub struct Sshd {
    pub port: u16,
    pub folder: TempDir,
    running: Option<Daemon>,
}

impl Sshd {
    pub fn new() -> Self {
        let sshd = Self { port: free_port(), folder: TempDir::new().unwrap(), running: None };
        sshd.make_host_key("ed25519");
        sshd
    }

    pub fn make_host_key(&self, kind: &str) {
        run(
            self.folder.path(),
            &format!("rm -f host host.pub; ssh-keygen -q -t {kind} -N '' -f host"),
        );
    }

    pub fn via(&self) -> String {
        format!("root@relay.test:{}", self.port)
    }

    /// Cuts any connections that it has, and starts with these lines in its config.
    pub async fn start(&mut self, lines: &str) {
        self.running = None;
        let (folder, port) = (self.folder.path().display(), self.port);
        let config = format!(
            "Port {port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/keys\nStrictModes no\nPidFile none\n\
             PasswordAuthentication no\n{lines}\n"
        );
        let file = self.folder.path().join("config");
        fs::write(&file, config).unwrap();
        self.running =
            Some(Daemon::start(Command::new("/usr/sbin/sshd").arg("-Df").arg(file), port).await);
    }

    /// Does as the arcade asks.
    pub async fn authorize(&self, server: &Server) {
        fs::write(self.folder.path().join("keys"), server.prints("ssh-ed25519 AAAA").await)
            .unwrap();
    }
}

/// It serves https at that port. `lines` go in its server block.
pub async fn nginx(port: u16, lines: &str) -> (Daemon, TempDir) {
    let (folder, authority) = (TempDir::new().unwrap(), AUTHORITY.display());
    let config = format!(
        "daemon off; user root; pid pid; events {{}} http {{ access_log off; server {{ listen {port} ssl;\n\
         ssl_certificate {authority}/site.pem; ssl_certificate_key {authority}/site.key;\n{lines}\n}} }}"
    );
    fs::write(folder.path().join("config"), config).unwrap();
    let mut command = Command::new("/usr/sbin/nginx");
    command.arg("-p").arg(folder.path()).args(["-e", "stderr", "-c", "config"]);
    (Daemon::start(&mut command, port).await, folder)
}

/// A test authority at `port`, which looks for its challenges at `https_port`.
pub async fn pebble(port: u16, https_port: u16, seconds_valid: u32) -> (Daemon, u16) {
    let (management, file) = (free_port(), AUTHORITY.join(format!("pebble-{port}.json")));
    let config = serde_json::json!({"pebble": {
        "listenAddress": format!("127.0.0.1:{port}"),
        "managementListenAddress": format!("127.0.0.1:{management}"),
        "certificate": AUTHORITY.join("site.pem"),
        "privateKey": AUTHORITY.join("site.key"),
        "tlsPort": https_port,
        "certificateValidityPeriod": seconds_valid,
    }});
    fs::write(&file, config.to_string()).unwrap();
    let mut command = Command::new("pebble");
    command
        .envs([("PEBBLE_VA_NOSLEEP", "1"), ("PEBBLE_WFE_NONCEREJECT", "0")])
        .arg("-config")
        .arg(file);
    (Daemon::start(&mut command, management).await, management)
}
