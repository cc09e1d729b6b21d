//! Where the server listens, and the addresses at which people reach it.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::str::FromStr;

use anyhow::{Context, anyhow, bail};
use axum::http::Uri;

pub const DEFAULT_PORT: u16 = 6464;

/// The address that visitors type when a proxy stands in front: a scheme and a host, with no path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    /// As a browser writes it in an `Origin` header.
    pub origin: String,
    pub host: String,
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<PublicUrl, String> {
        let uri = text.to_ascii_lowercase().parse::<Uri>().unwrap_or_default();
        let host = uri.host().filter(|host| !host.is_empty());
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), host) else {
            return Err("give a whole address, such as https://qubik.example.org".into());
        };
        if uri.path() != "/" || uri.query().is_some() {
            return Err("the address cannot have a path: give qubik a host name of its own".into());
        }
        // `Uri` passes over a user name, and takes a port that it cannot read for none.
        let after_host = uri.authority().and_then(|authority| authority.as_str().strip_prefix(host));
        let after_host = after_host.filter(|rest| !rest.contains('@')).ok_or("the address cannot have a user name")?;
        if !after_host.is_empty() && uri.port_u16().is_none_or(|port| port == 0) {
            return Err("the address's port must be a number from 1 to 65535".into());
        }
        let usual = if scheme == "https" { 443 } else { 80 };
        let port = uri.port_u16().filter(|&port| port != usual).map(|port| format!(":{port}")).unwrap_or_default();
        Ok(PublicUrl { origin: format!("{scheme}://{host}{port}"), host: host.into() })
    }
}

pub struct Listening {
    pub socket: TcpListener,
    pub address: SocketAddr,
    /// The default port, if it was busy and another was taken.
    pub busy_port: Option<u16>,
}

impl Listening {
    /// Only a private server leaves a busy default port: on an open one, other people's links depend on it.
    pub fn bind(host: &str, port: Option<u16>, has_public_url: bool) -> anyhow::Result<Listening> {
        let ip = resolve(host)?;
        let wanted = port.unwrap_or(DEFAULT_PORT);
        let may_move = port.is_none() && ip.is_loopback() && !has_public_url;
        let others = (DEFAULT_PORT + 1..DEFAULT_PORT + 10).chain([0]).filter(|_| may_move);
        for port in [wanted].into_iter().chain(others) {
            match TcpListener::bind((ip, port)) {
                Ok(socket) => {
                    return Ok(Listening {
                        address: socket.local_addr()?,
                        socket,
                        busy_port: (port != wanted).then_some(wanted),
                    });
                }
                Err(error) if error.kind() == ErrorKind::AddrInUse => {}
                Err(error) => return Err(error).context(format!("cannot listen on {}", SocketAddr::new(ip, port))),
            }
        }
        bail!("port {wanted} is in use: stop the program that has it, or choose another with --port")
    }

    /// The address for a browser on this machine.
    pub fn local_url(&self) -> String {
        self.url(Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST.into()))
    }

    /// The addresses for other devices on the network, the likeliest first.
    pub fn network_urls(&self) -> Vec<String> {
        let ip = self.address.ip();
        if !ip.is_unspecified() {
            return if ip.is_loopback() { Vec::new() } else { vec![self.url(ip)] };
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces.iter().filter(|it| !it.is_loopback() && !it.is_link_local());
        let mut ips: Vec<IpAddr> = usable.map(|it| it.ip()).filter(|other| other.is_ipv4() || ip.is_ipv6()).collect();
        ips.sort_by_key(|&ip| unlikeliness(ip));
        ips.into_iter().map(|ip| self.url(ip)).collect()
    }

    fn url(&self, ip: IpAddr) -> String {
        format!("http://{}/", SocketAddr::new(ip, self.address.port()))
    }
}

/// Home routers hand out 192.168 and 10 addresses, while 172 ones mostly belong to container bridges.
fn unlikeliness(ip: IpAddr) -> u8 {
    match ip {
        IpAddr::V4(ip) => match ip.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            [172, ..] => 3,
            _ => 2,
        },
        IpAddr::V6(_) => 4,
    }
}

fn resolve(host: &str) -> anyhow::Result<IpAddr> {
    let found = (host.trim_matches(['[', ']']), 0).to_socket_addrs().into_iter().flatten();
    let ip = found.map(|address| address.ip()).min_by_key(IpAddr::is_ipv6);
    ip.ok_or_else(|| anyhow!("--host {host} is not an address of this machine: try 127.0.0.1 or 0.0.0.0"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_becomes_the_origin_that_a_browser_sends() {
        let origin = |text: &str| text.parse::<PublicUrl>().map(|url| url.origin).ok();
        assert_eq!(origin("HTTPS://Qubik.Example:443/").as_deref(), Some("https://qubik.example"));
        assert_eq!(origin("http://qubik.example:8080").as_deref(), Some("http://qubik.example:8080"));
        for bad in ["qubik.example", "ftp://qubik.example", "https://qubik.example/play", "not a url"] {
            assert_eq!(origin(bad), None, "{bad}");
        }
    }

    #[test]
    fn no_part_of_a_public_url_is_dropped_in_silence() {
        assert_eq!("http://[::1]:8080".parse::<PublicUrl>().unwrap().origin, "http://[::1]:8080");
        for (bad, cause) in [
            ("https://qubik.example:99999", "port"),
            ("https://qubik.example:8o80", "port"),
            ("https://qubik.example:0", "port"),
            ("https://me@qubik.example", "user name"),
            ("http://:80", "whole address"),
        ] {
            assert!(bad.parse::<PublicUrl>().is_err_and(|error| error.contains(cause)), "{bad}");
        }
    }
}
