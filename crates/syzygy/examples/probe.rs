//! Prints the value and the distance to zero of each FEN on standard input: `probe FOLDER... < positions`.

use gambol_syzygy::Syzygy;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = Syzygy::open(std::env::args_os().skip(1))?;
    for line in std::io::stdin().lines() {
        let position = line?.parse()?;
        println!("{:?} {:?}", tables.value(&position), tables.distance_to_zero(&position));
    }
    Ok(())
}
