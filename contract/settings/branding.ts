export const BRAND_IMAGES = ['login_image', 'favicon', 'logo_index', 'logo_logout'] as const;

export type BrandImage = (typeof BRAND_IMAGES)[number];

export const LARGEST_IMAGE_MEGABYTES = 2;
