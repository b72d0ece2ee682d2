//! One file over HTTP, into memory.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use chronoreg_core::Monitor;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

const MOST_BYTES: u64 = 128 << 20;
const CHUNK: u64 = 1 << 16;
const ANSWER_WITHIN: Duration = Duration::from_secs(20);
const FINISH_WITHIN: Duration = Duration::from_secs(600);

/// The whole content at `url`, or why not. The system's proxies and certificates apply.
pub(crate) fn download(url: &str, monitor: &dyn Monitor) -> Result<Vec<u8>, String> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which public files do not need")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let agent: Agent = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("chronoreg/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(ANSWER_WITHIN))
        .timeout_connect(Some(ANSWER_WITHIN))
        .timeout_recv_response(Some(ANSWER_WITHIN))
        .timeout_recv_body(Some(FINISH_WITHIN))
        .build()
        .into();
    let response = agent.get(url).call().map_err(|cause| cause.to_string())?;
    let marks_its_end =
        ["content-length", "transfer-encoding"].iter().any(|name| response.headers().contains_key(*name));
    let (mut body, mut bytes) =
        (response.into_body().into_with_config().limit(MOST_BYTES).reader(), Vec::new());
    let broken = |cause| format!("it was cut short: {cause}");
    while body.by_ref().take(CHUNK).read_to_end(&mut bytes).map_err(broken)? > 0 {
        monitor.check().map_err(|cancelled| cancelled.to_string())?;
    }
    // A gzip stream checks itself. Text from a server that only hangs up must at least end a line.
    if !marks_its_end && !bytes.starts_with(b"\x1f\x8b") && !bytes.ends_with(b"\n") {
        return Err("it was cut short".into());
    }
    Ok(bytes)
}
