//! The PROXY protocol, by which a relay says whom it is relaying.

use std::net::IpAddr;

use ppp::{v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};

const LONGEST_TEXT_HEADER: usize = 107;
/// Relays add fields about TLS and the like, which stay far below this.
const LONGEST_BINARY_HEADER: usize = 4096;
const BINARY_FIXED_PART: usize = 16;

/// Reads a header of either version, and not a byte more. `None` if it names no client, as the
/// relay's own health checks do not.
pub async fn read_client(stream: &mut (impl AsyncRead + Unpin)) -> anyhow::Result<Option<IpAddr>> {
    let mut header = vec![0; v1::PROTOCOL_PREFIX.len()];
    stream.read_exact(&mut header).await?;
    if header == v1::PROTOCOL_PREFIX.as_bytes() {
        while !header.ends_with(b"\n") && header.len() < LONGEST_TEXT_HEADER {
            header.push(stream.read_u8().await?);
        }
        return Ok(match v1::Header::try_from(&header[..])?.addresses {
            v1::Addresses::Tcp4(addresses) => Some(addresses.source_address.into()),
            v1::Addresses::Tcp6(addresses) => Some(addresses.source_address.into()),
            v1::Addresses::Unknown => None,
        });
    }
    anyhow::ensure!(v2::PROTOCOL_PREFIX.starts_with(&header), "it sent something else");
    read_up_to(stream, &mut header, BINARY_FIXED_PART).await?;
    let length = BINARY_FIXED_PART + usize::from(u16::from_be_bytes([header[14], header[15]]));
    anyhow::ensure!(length <= LONGEST_BINARY_HEADER, "it is too long");
    read_up_to(stream, &mut header, length).await?;
    let header = v2::Header::try_from(&header[..])?;
    Ok(match (header.command, header.addresses) {
        (v2::Command::Proxy, v2::Addresses::IPv4(addresses)) => {
            Some(addresses.source_address.into())
        }
        (v2::Command::Proxy, v2::Addresses::IPv6(addresses)) => {
            Some(addresses.source_address.into())
        }
        _ => None,
    })
}

async fn read_up_to(
    stream: &mut (impl AsyncRead + Unpin),
    header: &mut Vec<u8>,
    length: usize,
) -> std::io::Result<()> {
    let read = header.len();
    header.resize(length, 0);
    stream.read_exact(&mut header[read..]).await.map(drop)
}
