use entrograph_numerics::dot;

/// The leading eigenvectors of the products of `slopes`, by power iteration. Their squared lengths
/// are in proportion to their eigenvalues, and add up to 1.
pub(super) fn principal_directions(slopes: &[Vec<f64>]) -> Vec<Vec<f64>> {
    const MOST: usize = 4;
    let mut matrix: Vec<Vec<f64>> =
        slopes.iter().map(|a| slopes.iter().map(|b| dot(a, b)).collect()).collect();
    let mut directions: Vec<Vec<f64>> = Vec::new();
    for _ in 0..MOST.min(slopes.len()) {
        let start =
            (0..slopes.len()).max_by(|&a, &b| matrix[a][a].total_cmp(&matrix[b][b])).unwrap_or(0);
        let (mut direction, mut eigenvalue) = (matrix[start].clone(), 0.0);
        for _ in 0..30 {
            direction = matrix.iter().map(|row| dot(row, &direction)).collect();
            eigenvalue = dot(&direction, &direction).sqrt().max(f64::MIN_POSITIVE);
            direction.iter_mut().for_each(|weight| *weight /= eigenvalue);
        }
        direction.iter_mut().for_each(|weight| *weight *= eigenvalue.sqrt());
        for (row, weight) in matrix.iter_mut().zip(&direction) {
            row.iter_mut().zip(&direction).for_each(|(entry, other)| *entry -= weight * other);
        }
        directions.push(direction);
    }
    let length = directions.iter().map(|direction| dot(direction, direction)).sum::<f64>().sqrt();
    directions.iter_mut().flatten().for_each(|weight| *weight /= length.max(f64::MIN_POSITIVE));
    directions
}
